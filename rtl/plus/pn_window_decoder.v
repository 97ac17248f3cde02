`default_nettype none
// verilator lint_off TIMESCALEMOD

// Averages the frame sums over a window of 4 << window_i frames, 4,096 at most. A frame's sum is
// added on clock 0 of the next frame. In the frame after a window, mean_o is that window's mean
// from clock 2 on, and done_o is high on clock 10.
module pn_window_decoder #(
    parameter FRACTION_BITS = 10  // of mean_o; at least 3
) (
    input  wire                            clk_i,
    input  wire                            rst_ni,
    input  wire        [              3:0] phase_i,
    input  wire                            frame_end_i,
    input  wire        [              3:0] window_i,
    input  wire signed [              5:0] sum_i,
    output wire signed [FRACTION_BITS+5:0] mean_o,       // rounded down
    output wire                            done_o
);

  reg [1:0] frame_q;  // within a group of four frames
  reg [9:0] groups_q;  // complete groups in this window so far
  reg closing_q;  // this is the frame after a window
  reg signed [17:0] total_q;
  reg signed [FRACTION_BITS+5:0] mean_q;

  wire [3:0] window = window_i > 4'd10 ? 4'd10 : window_i;
  wire group_end = frame_q == 2'd3;
  wire window_end = group_end & (&(groups_q | (10'h3ff << window)));

  always @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      frame_q   <= 2'd0;
      groups_q  <= 10'd0;
      closing_q <= 1'b0;
    end else if (frame_end_i) begin
      frame_q   <= frame_q + 2'd1;
      closing_q <= window_end;
      if (group_end) groups_q <= window_end ? 10'd0 : groups_q + 10'd1;
    end
  end

  assign done_o = closing_q & (phase_i == 4'd10);

  always @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) total_q <= 18'sd0;
    else if (done_o) total_q <= 18'sd0;
    else if (phase_i == 4'd0) total_q <= total_q + {{12{sum_i[5]}}, sum_i};
  end

  // The top bits only repeat the sign, unless the window was shortened while it was open.
  wire signed [FRACTION_BITS+15:0] scaled = $signed({total_q, {FRACTION_BITS - 2{1'b0}}}) >>> window;
  wire [9:0] unused_sign = scaled[FRACTION_BITS+6+:10];

  always @(posedge clk_i) mean_q <= scaled[FRACTION_BITS+5:0];

  assign mean_o = mean_q;

endmodule

`default_nettype wire
