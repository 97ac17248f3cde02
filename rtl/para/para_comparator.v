`default_nettype none
// verilator lint_off TIMESCALEMOD

// Sends the index or the value of the first word, and of each word that beats all before it.
module para_comparator #(
    parameter WIDTH    = 32,
    parameter FRACTION = 16
) (
    input  wire                    clk_i,
    input  wire                    run_i,
    input  wire                    least_i,       // a smaller word wins
    input  wire                    send_value_i,
    input  wire                    valid_i,
    input  wire signed [WIDTH-1:0] data_i,
    output wire                    pop_o,
    output wire                    valid_o,
    output wire        [WIDTH-1:0] data_o,
    input  wire                    ready_i
);

  reg [WIDTH-FRACTION-1:0] index_q;
  reg signed [WIDTH-1:0] best_q;

  wire wins = index_q == 0 || (least_i ? data_i < best_q : data_i > best_q);

  always @(posedge clk_i) begin
    if (!run_i) index_q <= 0;
    else if (pop_o) index_q <= index_q + 1'b1;
    if (pop_o && wins) best_q <= data_i;
  end

  assign pop_o   = valid_i & (~wins | ready_i);
  assign valid_o = valid_i & wins;
  assign data_o  = send_value_i ? data_i : {index_q, {FRACTION{1'b0}}};

endmodule

`default_nettype wire
