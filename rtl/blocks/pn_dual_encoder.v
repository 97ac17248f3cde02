`default_nettype none
// verilator lint_off TIMESCALEMOD

// Dual-line bipolar pulses for x = value / 2^WIDTH, with the least variance: the line that has the
// sign of x has density |x|, and the other stays low.
module pn_dual_encoder #(
    parameter WIDTH = 8
) (
    input  wire [WIDTH+1:0] value_i,   // two's complement, -2^WIDTH to 2^WIDTH
    input  wire [WIDTH-1:0] random_i,
    output wire [      1:0] pulse_o    // {up, down}
);

  wire negative = value_i[WIDTH+1];
  wire pulse;

  pn_unipolar_encoder #(
      .WIDTH(WIDTH)
  ) u_encoder (
      .value_i (negative ? -value_i[WIDTH:0] : value_i[WIDTH:0]),
      .random_i(random_i),
      .pulse_o (pulse)
  );

  assign pulse_o = {pulse & ~negative, pulse & negative};

endmodule

`default_nettype wire
