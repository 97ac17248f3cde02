`default_nettype none
// verilator lint_off TIMESCALEMOD

// The product of two independent dual-line streams, {up, down}: like signs go up, unlike go down.
module pn_dual_multiplier (
    input  wire [1:0] a_i,
    input  wire [1:0] b_i,
    output wire [1:0] product_o
);

  assign product_o = {|(a_i & b_i), |(a_i & {b_i[0], b_i[1]})};

endmodule

`default_nettype wire
