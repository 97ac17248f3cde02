`default_nettype none
// verilator lint_off TIMESCALEMOD

// a + b for unipolar streams, up to 1. Of two pulses that coincide, one is kept and put in a later
// space; it keeps up to 2^WIDTH - 1. Dual-line streams take one of these for each line.
module pn_insertion_adder #(
    parameter WIDTH = 8
) (
    input  wire clk_i,
    input  wire rst_ni,
    input  wire a_i,
    input  wire b_i,
    output wire sum_o
);

  wire [WIDTH-1:0] kept;

  pn_integrator #(
      .WIDTH(WIDTH),
      .START(0)
  ) u_kept (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .a_i    ({a_i, ~b_i}),
      .count_o(kept)
  );

  assign sum_o = a_i | b_i | (|kept);

endmodule

`default_nettype wire
