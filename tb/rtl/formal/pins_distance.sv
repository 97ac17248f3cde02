`default_nettype none

// claim: On the distance chip OutWght, SumOut and Out change only between frames
// bug: pn_difference_counter s/else if (frame_end_i)/else/
module proof (
    input wire        clk_i,
    input wire        rw_i,
    input wire [ 4:0] addr_i,
    input wire [11:0] init_i,
    input wire [15:0] in_i,
    input wire [16:0] ud_i
);

  wire rst_n;
  wire [6:0] phase;
  wire [18:0] pins;
  (* hierconn *) wire [3:0] \u_dut.u_synapses.phase_o ;
  reg [18:0] pins_q;

  frame_clock u_clock (.clk_i, .rst_no(rst_n), .phase_o(phase));

  pn_distance u_dut (
      .clk_i, .rst_ni(rst_n), .rw_i, .addr_i, .init_i, .in_i, .ud_i,
      .out_o(pins[18]), .sum_o(pins[17]), .wght_o(pins[16:0])
  );

  always @(posedge clk_i) pins_q <= pins;

  always @* begin
    assert (\u_dut.u_synapses.phase_o == phase);
    if (!rst_n) assert (pins == 0);
    if (phase != 0) assert (pins == pins_q);
  end

endmodule

`default_nettype wire
