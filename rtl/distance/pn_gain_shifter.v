`default_nettype none
// verilator lint_off TIMESCALEMOD

// Applies the gain's exponent: one clock later, mean_o is mean_i * 2^(exponent_i - 11), rounded
// down and saturated to the range 0 to 32,767.
module pn_gain_shifter (
    input  wire               clk_i,
    input  wire signed [17:0] mean_i,
    input  wire        [ 3:0] exponent_i,
    output wire signed [15:0] mean_o
);

  reg  [14:0] mean_q;
  wire [20:0] shifted = {mean_i[16:0], 4'd0} >> ~exponent_i;

  always @(posedge clk_i) mean_q <= mean_i[17] ? 15'd0 : shifted[14:0] | {15{|shifted[20:15]}};

  assign mean_o = {1'b0, mean_q};

endmodule

`default_nettype wire
