`default_nettype none
// verilator lint_off TIMESCALEMOD

// What all chips share: the PRBS and its tap-offs, the frame counter, the weights and the
// multipliers. Tap-offs 18 to 34 feed weights 0 to 16. With SHARED, every weight is encoded as Out
// is: strictly, against tap-off 1.
module pn_synapses #(
    parameter [26:0] SEED   = {27{1'b1}},
    parameter [ 0:0] SHARED = 1'b0
) (
    input  wire        clk_i,
    input  wire        rst_ni,
    input  wire        write_i,
    input  wire [ 4:0] addr_i,
    input  wire [11:0] value_i,
    input  wire [15:0] in_i,
    input  wire [16:0] ud_i,
    output wire [11:0] value_o,
    output wire [ 3:0] phase_o,
    output wire        frame_end_o,
    output wire [16:0] random_o,     // tap-offs 1 to 17, for the rest of the chip
    output wire [16:0] weights_o,
    output wire [16:0] products_o    // bit 16 is the bias, which has no multiplier
);

  wire [26:0] stages;
  wire [37:0] random;
  wire [ 3:0] unused_spare_taps = random[37:34];

  pn_prbs #(
      .SEED(SEED)
  ) u_prbs (
      .clk_i   (clk_i),
      .rst_ni  (rst_ni),
      .stages_o(stages)
  );

  pn_tap_offs u_tap_offs (
      .stages_i(stages),
      .random_o(random)
  );

  pn_frame_counter u_frame (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .phase_o(phase_o),
      .last_o (frame_end_o)
  );

  pn_weight_bank #(
      .STRICT(SHARED)
  ) u_weights (
      .clk_i      (clk_i),
      .rst_ni     (rst_ni),
      .frame_end_i(frame_end_o),
      .write_i    (write_i),
      .addr_i     (addr_i),
      .value_i    (value_i),
      .up_i       (ud_i),
      .random_i   (SHARED ? {17{random[0]}} : random[33:17]),
      .value_o    (value_o),
      .pulses_o   (weights_o)
  );

  pn_bipolar_multiplier u_multipliers (
      .a_i      (in_i),
      .b_i      (weights_o[15:0]),
      .product_o(products_o[15:0])
  );

  assign products_o[16] = weights_o[16];
  assign random_o = random[16:0];

endmodule

`default_nettype wire
