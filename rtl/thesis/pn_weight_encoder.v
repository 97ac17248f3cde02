`default_nettype none
// verilator lint_off TIMESCALEMOD

// One weight with an encoder of its own, as the thesis's part wghtenc has it. The chips share one
// encoder block among all weights, so only stimuli use this module.
module pn_weight_encoder (
    input  wire        clk_i,
    input  wire        restart_ni,  // low: this clock ends a frame. So does every twelfth after it
    input  wire        random_i,
    input  wire        load_i,
    input  wire        enable_i,    // lets load_i through
    input  wire [11:0] value_i,
    input  wire        up_i,
    output wire [11:0] weight_o,
    output wire        pulse_o
);

  wire [3:0] unused_phase;
  wire twelfth;
  reg [11:0] bits_q;
  wire frame_end = twelfth | ~restart_ni;

  pn_frame_counter u_frame (
      .clk_i  (clk_i),
      .rst_ni (restart_ni),
      .phase_o(unused_phase),
      .last_o (twelfth)
  );

  pn_weight_counter u_counter (
      .clk_i  (clk_i),
      .load_i (load_i & enable_i),
      .value_i(value_i),
      .up_i   (up_i),
      .count_o(weight_o)
  );

  // Not a pn_serializer: that needs whole frames, and a restart cuts one short.
  always @(posedge clk_i) bits_q <= frame_end ? weight_o ^ 12'h800 : bits_q << 1;

  pn_serial_encoder u_encoder (
      .clk_i      (clk_i),
      .rst_ni     (1'b1),
      .frame_end_i(frame_end),
      .value_i    (bits_q[11]),
      .random_i   (random_i),
      .pulse_o    (pulse_o)
  );

endmodule

`default_nettype wire
