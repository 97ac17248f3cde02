`default_nettype none

// claim: The sigmoid's counter starts each sample at 16, steps only on a random 1, and stops at 0 and 31
// bug: pn_sigmoid s/(walk_q != {5{up}})/(walk_q != 5'd0)/
module proof (
    input wire clk_i,
    input wire random_i,
    input wire sum_i
);

  wire rst_n, last;
  wire [6:0] phase;
  (* hierconn *) wire [6:0] \u_dut.u_sample.phase_o ;
  (* hierconn *) wire [4:0] \u_dut.walk_q ;
  wire [4:0] walk = \u_dut.walk_q ;
  reg [4:0] walk_q;
  reg random_q;

  frame_clock #(80) u_clock (clk_i, rst_n, phase, last);

  pn_sigmoid u_dut (.clk_i, .rst_ni(rst_n), .random_i, .sum_i);

  always @(posedge clk_i) {walk_q, random_q} <= {walk, random_i};

  // The sums are 32 bits wide, so a wrap between 31 and 0 is no step of one.
  always @* begin
    assert (\u_dut.u_sample.phase_o == phase);
    if (phase == 0) assert (walk == 16);
    else if (!random_q) assert (walk == walk_q);
    else if (walk == walk_q) assert (walk == 0 || walk == 31);
    else assert (walk == walk_q + 1 || walk + 1 == walk_q);
  end

endmodule

`default_nettype wire
