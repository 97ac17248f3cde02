`default_nettype none
// verilator lint_off TIMESCALEMOD

// The product of two independent unipolar streams.
module pn_unipolar_multiplier (
    input  wire a_i,
    input  wire b_i,
    output wire product_o
);

  assign product_o = a_i & b_i;

endmodule

`default_nettype wire
