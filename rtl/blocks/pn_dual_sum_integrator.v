`default_nettype none
// verilator lint_off TIMESCALEMOD

// Integrates a + b for dual-line streams, {up, down}: the count moves by up to two on a clock.
module pn_dual_sum_integrator #(
    parameter             WIDTH = 8,
    parameter [WIDTH-1:0] START = {1'b1, {WIDTH - 1{1'b0}}}
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire [      1:0] a_i,
    input  wire [      1:0] b_i,
    output wire [WIDTH-1:0] count_o
);

  pn_accumulator #(
      .WIDTH(WIDTH),
      .START(START)
  ) u_count (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .step_i ({2'b0, a_i[1]} + {2'b0, b_i[1]} - {2'b0, a_i[0]} - {2'b0, b_i[0]}),
      .count_o(count_o)
  );

endmodule

`default_nettype wire
