`default_nettype none
// verilator lint_off TIMESCALEMOD

// Counts up pulses minus down pulses, and saturates at 0 and 2^WIDTH - 1. Connect a dual-line stream
// as it is, a unipolar one as {a, 0} and a single-line bipolar one as {a, ~a}.
module pn_integrator #(
    parameter             WIDTH = 8,
    parameter [WIDTH-1:0] START = {1'b1, {WIDTH - 1{1'b0}}}  // the middle is a bipolar zero
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire [      1:0] a_i,     // {up, down}
    output wire [WIDTH-1:0] count_o
);

  pn_accumulator #(
      .WIDTH(WIDTH),
      .START(START)
  ) u_count (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .step_i ({{2{a_i == 2'b01}}, ^a_i}),
      .count_o(count_o)
  );

endmodule

`default_nettype wire
