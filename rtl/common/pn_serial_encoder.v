`default_nettype none
// verilator lint_off TIMESCALEMOD

// Turns COUNT numbers into pulses. Each frame it compares each number, most significant bit first,
// with as many random bits, and outputs the result for the whole of the next frame. The frame that a
// reset starts has no number yet, so the outputs are low for two frames.
module pn_serial_encoder #(
    parameter       COUNT  = 1,
    parameter [0:0] STRICT = 1'b0  // 0: a pulse when value >= random; 1: when value > random
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire             frame_end_i,
    input  wire [COUNT-1:0] value_i,
    input  wire [COUNT-1:0] random_i,
    output wire [COUNT-1:0] pulse_o
);

  wire [COUNT-1:0] less, greater, unused_less, unused_greater;
  reg [COUNT-1:0] pulse_q;
  reg started_q;  // the first frame is over

  // The first frame's results are ignored and its end clears them, so they need no reset.
  pn_comparator #(
      .COUNT(COUNT)
  ) u_comparator (
      .clk_i        (clk_i),
      .rst_ni       (1'b1),
      .clear_i      (frame_end_i),
      .x_i          (value_i),
      .y_i          (random_i),
      .less_o       (unused_less),
      .greater_o    (unused_greater),
      .less_now_o   (less),
      .greater_now_o(greater)
  );

  always @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      started_q <= 1'b0;
      pulse_q   <= {COUNT{1'b0}};
    end else if (frame_end_i) begin
      started_q <= 1'b1;
      if (started_q) pulse_q <= STRICT ? greater : ~less;
    end
  end

  assign pulse_o = pulse_q;

endmodule

`default_nettype wire
