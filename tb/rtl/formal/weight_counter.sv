`default_nettype none

// claim: A weight counter loads, or steps by one, and stops at 2047 and -2048
// bug: pn_weight_counter s/ : count;/ : stepped[WIDTH-1:0];/
module proof (
    input wire               clk_i,
    input wire               load_i,
    input wire signed [11:0] value_i,
    input wire               up_i
);

  wire signed [11:0] count;
  reg started_q = 1'b0;
  integer expected_q;

  pn_weight_counter u_dut (.clk_i, .load_i, .value_i, .up_i, .count_o(count));

  always @(posedge clk_i) begin
    started_q <= 1'b1;
    if (load_i) expected_q <= value_i;
    else if (up_i) expected_q <= count == 2047 ? 2047 : count + 1;
    else expected_q <= count == -2048 ? -2048 : count - 1;
  end

  always @* if (started_q) assert (count == expected_q);

endmodule

`default_nettype wire
