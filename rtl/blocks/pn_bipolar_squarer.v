`default_nettype none
// verilator lint_off TIMESCALEMOD

// The square of a single-line bipolar stream: its product with itself, DELAY clocks earlier.
module pn_bipolar_squarer #(
    parameter DELAY = 1  // at least the clocks that one pulse lasts
) (
    input  wire clk_i,
    input  wire rst_ni,
    input  wire a_i,
    output wire square_o
);

  wire earlier;

  pn_delay #(
      .WIDTH (1),
      .CLOCKS(DELAY)
  ) u_isolator (
      .clk_i    (clk_i),
      .rst_ni   (rst_ni),
      .a_i      (a_i),
      .delayed_o(earlier)
  );

  pn_bipolar_multiplier #(
      .COUNT(1)
  ) u_multiplier (
      .a_i      (a_i),
      .b_i      (earlier),
      .product_o(square_o)
  );

endmodule

`default_nettype wire
