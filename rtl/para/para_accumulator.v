`default_nettype none
// verilator lint_off TIMESCALEMOD

// Sends the saturating sum of each group of last_i + 1 words.
module para_accumulator #(
    parameter WIDTH = 32
) (
    input  wire             clk_i,
    input  wire             run_i,
    input  wire [     15:0] last_i,
    input  wire             valid_i,
    input  wire [WIDTH-1:0] data_i,
    output wire             pop_o,
    output wire             valid_o,
    output wire [WIDTH-1:0] data_o,
    input  wire             ready_i,
    output wire             partial_o  // a group has begun and not ended
);

  reg [15:0] count_q;
  reg [WIDTH-1:0] sum_q;

  para_adder #(
      .WIDTH(WIDTH)
  ) u_adder (
      .subtract_i(1'b0),
      .a_i       (sum_q),
      .b_i       (data_i),
      .result_o  (data_o)
  );

  wire group_end = count_q == 16'd0;

  always @(posedge clk_i) begin
    if (!run_i || (pop_o && group_end)) begin
      count_q <= last_i;
      sum_q   <= {WIDTH{1'b0}};
    end else if (pop_o) begin
      count_q <= count_q - 16'd1;
      sum_q   <= data_o;
    end
  end

  assign pop_o = valid_i & (~group_end | ready_i);
  assign valid_o = valid_i & group_end;
  assign partial_o = count_q != last_i;

endmodule

`default_nettype wire
