`default_nettype none

// claim: On the 1995 chip OutWght changes only between frames, and Out only between samples
// bug: pn_sigmoid s/assign out_o = out_q/assign out_o = out_q | (rst_ni \& sum_i)/
module proof (
    input wire        clk_i,
    input wire        rw_i,
    input wire [ 4:0] addr_i,
    input wire [11:0] init_i,
    input wire [15:0] in_i,
    input wire [16:0] ud_i
);

  wire rst_n, sample_rst_n, out;
  wire [6:0] phase, sample_phase;
  wire [16:0] wght;
  (* hierconn *) wire [3:0] \u_dut.u_synapses.phase_o ;
  (* hierconn *) wire [6:0] \u_dut.u_sigmoid.u_sample.phase_o ;
  reg [16:0] wght_q;
  reg out_q;

  frame_clock #(12) u_frames (.clk_i, .rst_no(rst_n), .phase_o(phase));
  frame_clock #(80) u_samples (.clk_i, .rst_no(sample_rst_n), .phase_o(sample_phase));

  pn_chip u_dut (
      .clk_i, .rst_ni(rst_n), .rw_i, .addr_i, .init_i, .in_i, .ud_i, .out_o(out), .wght_o(wght)
  );

  always @(posedge clk_i) {wght_q, out_q} <= {wght, out};

  always @* begin
    assume (sample_rst_n == rst_n);
    assert (\u_dut.u_synapses.phase_o == phase);
    assert (\u_dut.u_sigmoid.u_sample.phase_o == sample_phase);
    if (!rst_n) assert (!out && wght == 0);
    if (phase != 0) assert (wght == wght_q);
    if (sample_phase != 0) assert (out == out_q);
  end

endmodule

`default_nettype wire
