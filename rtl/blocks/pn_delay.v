`default_nettype none
// verilator lint_off TIMESCALEMOD

// WIDTH lines, CLOCKS clocks later; low until then. A stream's delayed copy is independent of it if
// its pulses are: the isolator of stochastic computing.
module pn_delay #(
    parameter WIDTH  = 1,
    parameter CLOCKS = 1   // at least 1
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire [WIDTH-1:0] a_i,
    output wire [WIDTH-1:0] delayed_o
);

  localparam BITS = WIDTH * CLOCKS;

  reg  [BITS-1:0] line_q;
  wire [BITS-1:0] line_d;

  assign {delayed_o, line_d} = {line_q, a_i};

  always @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) line_q <= 0;
    else line_q <= line_d;
  end

endmodule

`default_nettype wire
