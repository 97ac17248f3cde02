`timescale 1ns / 1ns
`default_nettype none

// A user's own model, with a timescale and a plusarg, which both belong to its Verilator context.
module user_counter (
    input  wire        clk_i,
    output reg  [31:0] count_o
);

  reg [31:0] step;

  initial begin
    count_o = 0;
    if (!$value$plusargs("step=%d", step)) step = 1;
  end

  always @(posedge clk_i) count_o <= count_o + step;

endmodule

`default_nettype wire
