`default_nettype none
// verilator lint_off TIMESCALEMOD

// 16 streams of density (scale + 1) / 4096, which thin the distance terms so that each input has
// its own width. A multiplexer picks bit 11 - phase_i of each scale, in place of a shift register.
module pn_scale_encoders (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire [      3:0] phase_i,
    input  wire             frame_end_i,
    input  wire [16*12-1:0] scales_i,
    input  wire [     15:0] random_i,
    output wire [     15:0] pulses_o
);

  wire [15:0] bits;

  genvar k;
  generate
    for (k = 0; k < 16; k = k + 1) begin : g_scale
      wire [15:0] padded = {scales_i[12*k+:12], 4'd0};
      assign bits[k] = padded[~phase_i];
    end
  endgenerate

  pn_serial_encoder #(
      .COUNT(16)
  ) u_encoders (
      .clk_i      (clk_i),
      .rst_ni     (rst_ni),
      .frame_end_i(frame_end_i),
      .value_i    (bits),
      .random_i   (random_i),
      .pulse_o    (pulses_o)
  );

endmodule

`default_nettype wire
