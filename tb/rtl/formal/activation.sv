`default_nettype none

// claim: The activation gives the table's point at each whole v, and holds beyond both ends
// bug: pn_activation s/{9{~rounded\[23\]}}/{9{rounded[23]}}/
// bug: pn_activation s/base_q <= left_q/base_q <= right_q/
module proof (
    input wire clk_i
);

  // A gain of 2 reaches every position, and far beyond. Then v is mean / 64.
  (* anyconst *) wire signed [15:0] mean;
  (* anyconst *) wire [17*12-1:0] points;
  wire [11:0] level;
  reg [4:0] full_q = 5'd0;  // the pipeline's five stages

  pn_activation u_dut (.clk_i, .mean_i(mean), .gain_i(8'd128), .points_i(points), .level_o(level));

  always @(posedge clk_i) full_q <= {full_q[3:0], 1'b1};

  wire [11:0] last = points[12*16+:12], last_but_one = points[12*15+:12];
  integer v;

  always @* begin
    if (full_q[4]) begin
      for (v = -8; v < 8; v = v + 1) if (mean == 64 * v) assert (level == points[12*(v+8)+:12]);
      if (mean < -512) assert (level == points[11:0]);
      if (mean >= 512 && last == last_but_one) assert (level == last);
    end
  end

endmodule

`default_nettype wire
