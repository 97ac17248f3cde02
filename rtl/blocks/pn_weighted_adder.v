`default_nettype none
// verilator lint_off TIMESCALEMOD

// s a + (1 - s) b, where s is the density of select_i. One line serves the unipolar and the
// single-line bipolar code, and two the dual-line code.
module pn_weighted_adder #(
    parameter LINES = 1
) (
    input  wire [LINES-1:0] a_i,
    input  wire [LINES-1:0] b_i,
    input  wire             select_i,
    output wire [LINES-1:0] sum_o
);

  assign sum_o = select_i ? a_i : b_i;

endmodule

`default_nettype wire
