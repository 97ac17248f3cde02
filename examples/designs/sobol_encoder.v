`default_nettype none

// Encodes two integers as pulse streams of density value / 2^WIDTH, with the first two dimensions
// of the Sobol sequence, and multiplies the streams. Each is exact over 2^WIDTH cycles.
module sobol_encoder #(
    parameter WIDTH = 8
) (
    input  wire             clk,
    input  wire             rst,
    input  wire [WIDTH-1:0] a,
    input  wire [WIDTH-1:0] b,
    output wire             a_stream,
    output wire             b_stream,
    output wire             product
);

  reg [WIDTH-1:0] index;
  reg [WIDTH-1:0] first, second;  // the coordinates of point `index`
  reg [WIDTH-1:0] direction;
  integer k;

  always @(posedge clk) index <= rst ? 0 : index + 1'b1;

  // The first coordinate reverses the index. The direction numbers of the second are the rows of
  // Pascal's triangle, modulo 2.
  always @* begin
    second = 0;
    direction = 1 << (WIDTH - 1);
    for (k = 0; k < WIDTH; k = k + 1) begin
      first[WIDTH-1-k] = index[k];
      if (index[k]) second = second ^ direction;
      direction = direction ^ (direction >> 1);
    end
  end

  assign a_stream = first < a;
  assign b_stream = second < b;
  assign product  = a_stream & b_stream;

endmodule

`default_nettype wire
