`default_nettype none

// claim: The gain's exponent scales the mean by a power of two, and saturates at both ends
// bug: pn_gain_shifter s/shifted\[20:15\]/shifted[19:15]/
// bug: pn_gain_shifter s/mean_i\[17\] ?/mean_i[16] ?/
module proof (
    input wire               clk_i,
    input wire signed [17:0] mean_i,
    input wire        [ 3:0] exponent_i
);

  wire signed [15:0] mean;
  wire signed [39:0] wide = mean_i;
  wire signed [39:0] exact = (wide <<< exponent_i) >>> 11;
  reg signed [39:0] expected_q;
  reg started_q = 1'b0;

  pn_gain_shifter u_dut (.clk_i, .mean_i, .exponent_i, .mean_o(mean));

  always @(posedge clk_i) begin
    started_q  <= 1'b1;
    expected_q <= exact < 0 ? 0 : exact > 32767 ? 32767 : exact;
  end

  always @* if (started_q) assert (mean == expected_q);

endmodule

`default_nettype wire
