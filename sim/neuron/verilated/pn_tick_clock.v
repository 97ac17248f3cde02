`default_nettype none

// For simulation only: each change of tick_i makes a whole clock pulse. A clock then costs Verilator
// one evaluation, and not one for each edge.
module pn_tick_clock (
    input  wire tick_i,
    output wire clk_o
);

  reg seen_q = 1'b0;

  assign clk_o = tick_i ^ seen_q;

  always @(posedge clk_o) seen_q <= tick_i;

endmodule

`default_nettype wire
