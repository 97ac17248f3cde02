`default_nettype none

// Stochastic tanh (Brown and Card, 2001): a saturating counter that steps up on each pulse and down
// on each space. With bipolar streams, y approximates tanh(x * 2^WIDTH / 2).
module stanh #(
    parameter WIDTH = 3
) (
    input  wire clk,
    input  wire rst,
    input  wire x,
    output wire y
);

  reg [WIDTH-1:0] count;

  always @(posedge clk) begin
    if (rst) count <= 1 << (WIDTH - 1);
    else if (x && !(&count)) count <= count + 1'b1;
    else if (!x && |count) count <= count - 1'b1;
  end

  assign y = count[WIDTH-1];

endmodule

`default_nettype wire
