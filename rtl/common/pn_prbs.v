`default_nettype none
// verilator lint_off TIMESCALEMOD

// Pseudo-random binary sequence: a Fibonacci shift register. Bit i is stage i + 1.
// The defaults are the chip's: 27 stages, feedback from 22, 25, 26 and 27, period 2^27 - 1.
module pn_prbs #(
    parameter             WIDTH    = 27,
    parameter [WIDTH-1:0] FEEDBACK = 27'h720_0000,  // the stages whose XOR enters stage 1
    parameter [WIDTH-1:0] SEED     = {WIDTH{1'b1}}  // the state after reset; not zero
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    output wire [WIDTH-1:0] stages_o
);

`ifdef VERILATOR
  reg  [WIDTH-1:0] seed = SEED;  // C++ sets it at run time; as a net it would be folded away
`else
  wire [WIDTH-1:0] seed = SEED;
`endif
  reg  [WIDTH-1:0] stages_q;

  always @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) stages_q <= seed;
    else stages_q <= {stages_q[WIDTH-2:0], ^(stages_q & FEEDBACK)};
  end

  assign stages_o = stages_q;

endmodule

`default_nettype wire
