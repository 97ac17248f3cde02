`default_nettype none
// verilator lint_off TIMESCALEMOD

// An integrator whose count, from 0 after reset, is encoded as pulses again. With those pulses fed
// back to the down line through some function, it settles where that function equals the up line.
module pn_encoded_integrator #(
    parameter WIDTH = 8
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire [      1:0] a_i,       // {up, down}
    input  wire [WIDTH-1:0] random_i,
    output wire [  WIDTH:0] count_o,
    output wire             pulse_o    // density count / 2^WIDTH
);

  pn_integrator #(
      .WIDTH(WIDTH + 1),
      .START(0)
  ) u_integrator (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .a_i    (a_i),
      .count_o(count_o)
  );

  pn_unipolar_encoder #(
      .WIDTH(WIDTH)
  ) u_encoder (
      .value_i (count_o),
      .random_i(random_i),
      .pulse_o (pulse_o)
  );

endmodule

`default_nettype wire
