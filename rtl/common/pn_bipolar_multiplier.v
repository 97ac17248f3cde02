`default_nettype none
// verilator lint_off TIMESCALEMOD

// Multiplies single-line bipolar streams, pair by pair: equal bits make a high product.
module pn_bipolar_multiplier #(
    parameter COUNT = 16
) (
    input  wire [COUNT-1:0] a_i,
    input  wire [COUNT-1:0] b_i,
    output wire [COUNT-1:0] product_o
);

  assign product_o = a_i ~^ b_i;

endmodule

`default_nettype wire
