`default_nettype none
// verilator lint_off TIMESCALEMOD

// The "distance" neuron: Out is a table function of the distance between the In streams and a
// center. It has the pins of the other chips. Weights 0 to 15 are the center; weight 16 counts and
// shows on OutWght, but does not reach Out.
module pn_distance #(
    parameter [26:0] SEED = {27{1'b1}}  // the PRBS after reset
) (
    input  wire        clk_i,
    input  wire        rst_ni,
    input  wire        rw_i,       // low writes, high reads
    input  wire [ 4:0] addr_i,
    input  wire [11:0] init_i,
    output wire [11:0] init_o,
    output wire        init_oe_o,
    input  wire [15:0] in_i,
    input  wire [16:0] ud_i,       // high counts up
    output wire        out_o,      // not inverted; one pulse every 12 clocks
    output wire        sum_o,      // the last frame's sum of distance terms was above zero
    output wire [16:0] wght_o
);

  wire [11:0] weight, setting, level;
  wire [3:0] phase, window, exponent;
  wire frame_end, window_done, level_bit, manhattan;
  wire [16:0] random, equal;
  wire unused_bias = equal[16];
  wire [15:0] used, scale_pulses;
  wire [7:0] mantissa;
  wire [17*12-1:0] points;
  wire [16*12-1:0] scales;
  wire signed [5:0] sum;
  wire signed [17:0] mean;
  wire signed [15:0] shifted_mean;
  reg [11:0] read_q, level_q;

  pn_synapses #(
      .SEED  (SEED),
      .SHARED(1'b1)
  ) u_synapses (
      .clk_i      (clk_i),
      .rst_ni     (rst_ni),
      .write_i    (~rw_i),
      .addr_i     (addr_i),
      .value_i    (init_i),
      .in_i       (in_i),
      .ud_i       (ud_i),
      .value_o    (weight),
      .phase_o    (phase),
      .frame_end_o(frame_end),
      .random_o   (random),
      .weights_o  (wght_o),
      .products_o (equal)
  );

  pn_distance_config u_config (
      .clk_i      (clk_i),
      .write_i    (~rw_i),
      .addr_i     (addr_i),
      .value_i    (init_i),
      .value_o    (setting),
      .used_o     (used),
      .window_o   (window),
      .manhattan_o(manhattan),
      .exponent_o (exponent),
      .mantissa_o (mantissa),
      .points_o   (points),
      .scales_o   (scales)
  );

  pn_scale_encoders u_scales (
      .clk_i      (clk_i),
      .rst_ni     (rst_ni),
      .phase_i    (phase),
      .frame_end_i(frame_end),
      .scales_i   (scales),
      .random_i   (random[16:1]),
      .pulses_o   (scale_pulses)
  );

  pn_difference_counter u_sum (
      .clk_i      (clk_i),
      .rst_ni     (rst_ni),
      .frame_end_i(frame_end),
      .manhattan_i(manhattan),
      .in_i       (in_i),
      .differs_i  (~equal[15:0]),
      .enable_i   (used & scale_pulses),
      .sum_o      (sum)
  );

  pn_window_decoder #(
      .FRACTION_BITS(12)
  ) u_decoder (
      .clk_i      (clk_i),
      .rst_ni     (rst_ni),
      .phase_i    (phase),
      .frame_end_i(frame_end),
      .window_i   (window),
      .sum_i      (sum),
      .mean_o     (mean),
      .done_o     (window_done)
  );

  pn_gain_shifter u_shifter (
      .clk_i     (clk_i),
      .mean_i    (mean),
      .exponent_i(exponent),
      .mean_o    (shifted_mean)
  );

  pn_activation #(
      .FROM_ZERO(1'b1)
  ) u_activation (
      .clk_i   (clk_i),
      .mean_i  (shifted_mean),
      .gain_i  (mantissa),
      .points_i(points),
      .level_o (level)
  );

  always @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) level_q <= 12'd0;
    else if (window_done) level_q <= level;
  end

  pn_serializer u_serializer (
      .clk_i      (clk_i),
      .frame_end_i(frame_end),
      .value_i    (level_q),
      .bit_o      (level_bit)
  );

  pn_serial_encoder #(
      .STRICT(1'b1)
  ) u_output (
      .clk_i      (clk_i),
      .rst_ni     (rst_ni),
      .frame_end_i(frame_end),
      .value_i    (level_bit),
      .random_i   (random[0]),
      .pulse_o    (out_o)
  );

  always @(posedge clk_i) read_q <= weight | setting;

  assign sum_o = sum > 6'sd0;
  assign init_o = read_q;
  assign init_oe_o = rw_i;

endmodule

`default_nettype wire
