`default_nettype none
// verilator lint_off TIMESCALEMOD

// Single-line bipolar pulses for x = value / 2^WIDTH: their density is (x + 1) / 2.
module pn_bipolar_encoder #(
    parameter WIDTH = 8
) (
    input  wire [WIDTH+1:0] value_i,   // two's complement, -2^WIDTH to 2^WIDTH
    input  wire [  WIDTH:0] random_i,
    output wire             pulse_o
);

  pn_unipolar_encoder #(
      .WIDTH(WIDTH + 1)
  ) u_encoder (
      .value_i (value_i + {2'b01, {WIDTH{1'b0}}}),
      .random_i(random_i),
      .pulse_o (pulse_o)
  );

endmodule

`default_nettype wire
