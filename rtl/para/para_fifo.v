`default_nettype none
// verilator lint_off TIMESCALEMOD

// A task's input latch, two words deep. ready_o is a register, so no combinational path crosses
// the crossbar twice, and a stream still moves one word on each clock.
module para_fifo #(
    parameter WIDTH = 32
) (
    input  wire             clk_i,
    input  wire             run_i,    // low empties it
    input  wire             push_i,   // only while ready_o
    input  wire [WIDTH-1:0] data_i,
    output wire             ready_o,
    input  wire             pop_i,    // only while valid_o
    output wire             valid_o,
    output wire [WIDTH-1:0] data_o
);

  reg head_valid_q, tail_valid_q;
  reg [WIDTH-1:0] head_q, tail_q;

  wire keep_head = head_valid_q & ~pop_i;

  always @(posedge clk_i) begin
    head_valid_q <= run_i & (keep_head | tail_valid_q | push_i);
    tail_valid_q <= run_i & keep_head & (tail_valid_q | push_i);
    if (!keep_head) head_q <= tail_valid_q ? tail_q : data_i;
    if (!tail_valid_q) tail_q <= data_i;
  end

  assign ready_o = ~tail_valid_q;
  assign valid_o = head_valid_q;
  assign data_o  = head_q;

endmodule

`default_nettype wire
