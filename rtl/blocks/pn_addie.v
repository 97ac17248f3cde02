`default_nettype none
// verilator lint_off TIMESCALEMOD

// The adaptive digital element: count / 2^WIDTH follows the density of a, as an exponential average
// with a time constant of 2^WIDTH clocks.
module pn_addie #(
    parameter WIDTH = 8
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire             a_i,
    input  wire [WIDTH-1:0] random_i,
    output wire [  WIDTH:0] count_o,   // 0 to 2^WIDTH
    output wire             pulse_o
);

  pn_encoded_integrator #(
      .WIDTH(WIDTH)
  ) u_integrator (
      .clk_i   (clk_i),
      .rst_ni  (rst_ni),
      .a_i     ({a_i, pulse_o}),
      .random_i(random_i),
      .count_o (count_o),
      .pulse_o (pulse_o)
  );

endmodule

`default_nettype wire
