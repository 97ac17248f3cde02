`default_nettype none

// claim: The plus chip's adder tree counts the ones in any 17 bits
// bug: pn_ones_counter s/bits_i\[16\]/bits_i[15]/
module proof (
    input wire [16:0] bits_i
);

  wire [4:0] count;
  reg [4:0] expected;
  integer k;

  pn_ones_counter u_dut (.bits_i, .count_o(count));

  always @* begin
    expected = 0;
    for (k = 0; k < 17; k = k + 1) expected = expected + bits_i[k];
    assert (count == expected);
  end

endmodule

`default_nettype wire
