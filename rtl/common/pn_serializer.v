`default_nettype none
// verilator lint_off TIMESCALEMOD

// Takes a value on the edge that ends a frame of WIDTH clocks and sends it during the next frame,
// most significant bit first. It needs no reset: an encoder ignores the first frame.
module pn_serializer #(
    parameter WIDTH = 12  // at least 2
) (
    input  wire             clk_i,
    input  wire             frame_end_i,
    input  wire [WIDTH-1:0] value_i,
    output wire             bit_o
);

  reg [WIDTH-1:0] bits_q;

  // Ones are shifted in and fill the register by the end of a frame, so a load need only clear bits.
  // That is smaller than a multiplexer.
  wire [WIDTH-1:0] shifted = {bits_q[WIDTH-2:0], 1'b1};

  always @(posedge clk_i) bits_q <= frame_end_i ? shifted & value_i : shifted;

  assign bit_o = bits_q[WIDTH-1];

endmodule

`default_nettype wire
