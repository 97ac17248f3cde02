`default_nettype none

// claim: A window of any length closes on time, and its total never overflows
// bug: pn_window_decoder s/frame_q == 2'd3/frame_q[0]/
module proof (
    input wire              clk_i,
    input wire signed [5:0] sum_i
);

  (* anyconst *) wire [3:0] window;
  wire [12:0] length = window > 10 ? 4096 : 4 << window;
  wire rst_n, last, done;
  wire [6:0] phase;
  (* hierconn *) wire [1:0] \u_dut.frame_q ;
  (* hierconn *) wire [9:0] \u_dut.groups_q ;
  (* hierconn *) wire \u_dut.closing_q ;
  (* hierconn *) wire signed [17:0] \u_dut.total_q ;
  reg [11:0] frames_q;  // whole ones in this window
  reg closed_q;  // a window closed with the last frame
  reg signed [19:0] total_q, most_q;  // wider than the RTL's; 17 for each sum in the total

  frame_clock u_clock (clk_i, rst_n, phase, last);

  pn_window_decoder u_dut (
      .clk_i, .rst_ni(rst_n), .phase_i(phase[3:0]), .frame_end_i(last), .window_i(window), .sum_i,
      .done_o(done)
  );

  wire closes = frames_q == length - 1;
  wire first_frame = frames_q == 0 && !closed_q;

  always @(posedge clk_i or negedge rst_n) begin
    if (!rst_n) begin
      {frames_q, closed_q, total_q, most_q} <= 0;
    end else begin
      if (last) {frames_q, closed_q} <= {closes ? 12'd0 : frames_q + 12'd1, closes};
      if (done) {total_q, most_q} <= 0;
      else if (phase == 0 && !first_frame) {total_q, most_q} <= {total_q + sum_i, most_q + 20'd17};
    end
  end

  // The frames whose sums have been added. Each is added on clock 0 of the next frame.
  wire [12:0] added = first_frame || closed_q && phase == 11 ? 0
                    : (closed_q ? length : frames_q) - (phase == 0);

  always @* begin
    assume (first_frame ? sum_i == 0 : sum_i >= -17 && sum_i <= 17);
    assert (done == (closed_q && phase == 10));
    assert (\u_dut.total_q == total_q);

    // What the induction needs.
    assert ({\u_dut.groups_q , \u_dut.frame_q } == frames_q && frames_q < length);
    assert (\u_dut.closing_q == closed_q && (!closed_q || frames_q == 0));
    assert (most_q == 17 * added && total_q <= most_q && total_q >= -most_q);
  end

endmodule

`default_nettype wire
