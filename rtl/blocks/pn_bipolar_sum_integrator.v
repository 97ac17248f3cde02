`default_nettype none
// verilator lint_off TIMESCALEMOD

// Integrates (a + b) / 2 for single-line bipolar streams: two pulses count up, two spaces down.
module pn_bipolar_sum_integrator #(
    parameter             WIDTH = 8,
    parameter [WIDTH-1:0] START = {1'b1, {WIDTH - 1{1'b0}}}
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire             a_i,
    input  wire             b_i,
    output wire [WIDTH-1:0] count_o
);

  pn_integrator #(
      .WIDTH(WIDTH),
      .START(START)
  ) u_integrator (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .a_i    ({a_i, ~b_i}),
      .count_o(count_o)
  );

endmodule

`default_nettype wire
