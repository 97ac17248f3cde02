`default_nettype none
// verilator lint_off TIMESCALEMOD

// Stores a weight in a saturating up/down counter. It has no reset and no enable: unless it
// is loaded it moves on every clock, so a host holds a weight by toggling up_i.
module pn_weight_counter #(
    parameter       WIDTH  = 12,
    parameter [0:0] SIGNED = 1'b1  // 1: two's complement; 0: from zero up
) (
    input  wire             clk_i,
    input  wire             load_i,
    input  wire [WIDTH-1:0] value_i,
    input  wire             up_i,
    output wire [WIDTH-1:0] count_o
);

  reg [WIDTH-1:0] count_q;

  // The sum has a guard bit, and is discarded if it overflows into that bit. As a function it
  // is simulated once a clock, and not at every change of an input.
  function automatic [WIDTH-1:0] step(input [WIDTH-1:0] count, input up);
    reg [WIDTH:0] stepped;
    begin
      stepped = {SIGNED & count[WIDTH-1], count} + {{WIDTH{~up}}, 1'b1};
      step = stepped[WIDTH] == (SIGNED & stepped[WIDTH-1]) ? stepped[WIDTH-1:0] : count;
    end
  endfunction

  always @(posedge clk_i) count_q <= load_i ? value_i : step(count_q, up_i);

  assign count_o = count_q;

endmodule

`default_nettype wire
