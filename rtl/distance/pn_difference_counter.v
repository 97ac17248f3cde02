`default_nettype none
// verilator lint_off TIMESCALEMOD

// The sum of the enabled distance terms, from -16 to 16. It reads its inputs on the last clock of a
// frame and holds the result for the next.
//
// With d = In - center stream, which is -1, 0 or 1, a term is this frame's d times the previous
// frame's. Its mean is the squared difference of the two densities. With manhattan_i a term is |d|,
// whose mean is their absolute difference if both streams are encoded with one random number.
module pn_difference_counter (
    input  wire               clk_i,
    input  wire               rst_ni,
    input  wire               frame_end_i,
    input  wire               manhattan_i,
    input  wire        [15:0] in_i,
    input  wire        [15:0] differs_i,    // In XOR the center stream
    input  wire        [15:0] enable_i,
    output wire signed [ 5:0] sum_o
);

  reg [15:0] in_q, differs_q;  // in the previous frame
  reg [4:0] positive_count_q, negative_count_q;
  wire [4:0] positive_count, negative_count;

  wire [15:0] nonzero = enable_i & differs_i & (differs_q | {16{manhattan_i}});
  wire [15:0] negative = nonzero & (in_i ^ in_q) & {16{~manhattan_i}};

  pn_ones_counter u_positive (
      .bits_i ({1'b0, nonzero ^ negative}),
      .count_o(positive_count)
  );

  pn_ones_counter u_negative (
      .bits_i ({1'b0, negative}),
      .count_o(negative_count)
  );

  always @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      in_q             <= 16'd0;
      differs_q        <= 16'd0;
      positive_count_q <= 5'd0;
      negative_count_q <= 5'd0;
    end else if (frame_end_i) begin
      in_q             <= in_i;
      differs_q        <= differs_i;
      positive_count_q <= positive_count;
      negative_count_q <= negative_count;
    end
  end

  assign sum_o = {1'b0, positive_count_q} - {1'b0, negative_count_q};

endmodule

`default_nettype wire
