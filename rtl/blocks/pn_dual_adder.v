`default_nettype none
// verilator lint_off TIMESCALEMOD

// (a + b) / 2 for dual-line streams, {up, down}, with less variance than pn_weighted_adder gives:
// an up pulse on one input cancels a down pulse on the other.
module pn_dual_adder (
    input  wire [1:0] a_i,
    input  wire [1:0] b_i,
    input  wire       select_i,  // density 1/2: with any other the cancelling adds an error
    output wire [1:0] sum_o
);

  pn_weighted_adder #(
      .LINES(2)
  ) u_adder (
      .a_i     (a_i & ~{b_i[0], b_i[1]}),
      .b_i     (b_i & ~{a_i[0], a_i[1]}),
      .select_i(select_i),
      .sum_o   (sum_o)
  );

endmodule

`default_nettype wire
