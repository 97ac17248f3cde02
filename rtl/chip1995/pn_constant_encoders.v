`default_nettype none
// verilator lint_off TIMESCALEMOD

// Streams of density 1/2 ... 1/N, from the 12-bit constants round(4096 / k). It picks the
// constants' bits by the frame's phase, so it needs no shift registers.
module pn_constant_encoders #(
    parameter N = 17
) (
    input  wire       clk_i,
    input  wire       rst_ni,
    input  wire [3:0] phase_i,
    input  wire       frame_end_i,
    input  wire [N:2] random_i,
    output wire [N:2] fraction_o    // bit k has density 1/k
);

  // Entry p holds bit 11 - p of every constant.
  function automatic [16*(N-1)-1:0] bit_planes(input integer last);
    integer k, p;
    begin
      bit_planes = 0;
      for (k = 2; k <= last; k = k + 1)
        for (p = 0; p < 12; p = p + 1)
          bit_planes[p*(N-1)+k-2] = ((4096 + k / 2) / k >> 11 - p) % 2 == 1;
    end
  endfunction

  localparam [16*(N-1)-1:0] PLANES = bit_planes(N);

  pn_serial_encoder #(
      .COUNT(N - 1)
  ) u_encoders (
      .clk_i      (clk_i),
      .rst_ni     (rst_ni),
      .frame_end_i(frame_end_i),
      .value_i    (PLANES[phase_i*(N-1)+:N-1]),
      .random_i   (random_i),
      .pulse_o    (fraction_o)
  );

endmodule

`default_nettype wire
