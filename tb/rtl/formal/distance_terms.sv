`default_nettype none

// claim: A distance term is this frame's difference times the last frame's, or its magnitude
// bug: pn_difference_counter s/(in_i ^ in_q)/(in_i \& in_q)/
// bug: pn_difference_counter s/differs_q | {16{manhattan_i}}/differs_q/
module proof (
    input wire        clk_i,
    input wire        manhattan_i,
    input wire [15:0] in_i,
    input wire [15:0] center_i,
    input wire        enable_i
);

  // One input is enabled at a time. The proof ones_counter covers the addition.
  (* anyconst *) wire [3:0] pin;
  (* hierconn *) wire [15:0] \u_dut.in_q , \u_dut.differs_q ;
  wire rst_n, last;
  wire signed [5:0] sum;
  wire signed [5:0] difference = {5'd0, in_i[pin]} - {5'd0, center_i[pin]};
  reg signed [5:0] difference_q, term_q;

  frame_clock u_clock (.clk_i, .rst_no(rst_n), .last_o(last));

  pn_difference_counter u_dut (
      .clk_i, .rst_ni(rst_n), .frame_end_i(last), .manhattan_i, .in_i, .differs_i(in_i ^ center_i),
      .enable_i({15'd0, enable_i} << pin), .sum_o(sum)
  );

  always @(posedge clk_i or negedge rst_n) begin
    if (!rst_n) begin
      {difference_q, term_q} <= 0;
    end else if (last) begin
      difference_q <= difference;
      term_q <= !enable_i ? 6'sd0 : difference * (manhattan_i ? difference : difference_q);
    end
  end

  always @* begin
    assert (sum == term_q);
    assert (difference_q == (!\u_dut.differs_q [pin] ? 6'sd0 : \u_dut.in_q [pin] ? 6'sd1 : -6'sd1));
  end

endmodule

`default_nettype wire
