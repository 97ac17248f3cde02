`default_nettype none
// verilator lint_off TIMESCALEMOD

// An ADDIE that feeds back the square of its output, which so settles at the square root of a.
module pn_square_root #(
    parameter WIDTH = 8
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire             a_i,
    input  wire [WIDTH-1:0] random_i,
    output wire [  WIDTH:0] count_o,   // 0 to 2^WIDTH + 1
    output wire             pulse_o
);

  wire square;

  pn_unipolar_squarer u_squarer (
      .clk_i   (clk_i),
      .rst_ni  (rst_ni),
      .a_i     (pulse_o),
      .square_o(square)
  );

  pn_encoded_integrator #(
      .WIDTH(WIDTH)
  ) u_integrator (
      .clk_i   (clk_i),
      .rst_ni  (rst_ni),
      .a_i     ({a_i, square}),
      .random_i(random_i),
      .count_o (count_o),
      .pulse_o (pulse_o)
  );

endmodule

`default_nettype wire
