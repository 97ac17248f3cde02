`default_nettype none
// verilator lint_off TIMESCALEMOD

// Adds a small signed step on every clock, and saturates at 0 and 2^WIDTH - 1. Unlike
// pn_weight_counter it can hold its value, and has a reset.
module pn_accumulator #(
    parameter             WIDTH = 8,  // at least 2
    parameter [WIDTH-1:0] START = 0
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire [      2:0] step_i,  // two's complement
    output wire [WIDTH-1:0] count_o
);

  reg  [WIDTH-1:0] count_q;
  wire [  WIDTH:0] sum = {1'b0, count_q} + {{WIDTH - 1{step_i[2]}}, step_i[1:0]};

  always @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) count_q <= START;
    else count_q <= sum[WIDTH] ? {WIDTH{~step_i[2]}} : sum[WIDTH-1:0];
  end

  assign count_o = count_q;

endmodule

`default_nettype wire
