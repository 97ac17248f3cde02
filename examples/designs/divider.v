`default_nettype none

// A correlated divider (Chen and Hayes, 2016): the quotient copies the dividend at each pulse of the
// divisor, and repeats its last bit in between. It needs dividend <= divisor, and both streams from
// one source.
module divider (
    input  wire clk,
    input  wire rst_n,
    input  wire dividend,
    input  wire divisor,
    output wire quotient
);

  reg last_bit;

  always @(posedge clk or negedge rst_n) begin
    if (!rst_n) last_bit <= 1'b0;
    else last_bit <= quotient;
  end

  assign quotient = divisor ? dividend : last_bit;

endmodule

`default_nettype wire
