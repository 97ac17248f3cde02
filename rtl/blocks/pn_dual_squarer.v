`default_nettype none
// verilator lint_off TIMESCALEMOD

// The square of a dual-line stream, {up, down}: its product with itself, DELAY clocks earlier.
module pn_dual_squarer #(
    parameter DELAY = 1  // at least the clocks that one pulse lasts
) (
    input  wire       clk_i,
    input  wire       rst_ni,
    input  wire [1:0] a_i,
    output wire [1:0] square_o
);

  wire [1:0] earlier;

  pn_delay #(
      .WIDTH (2),
      .CLOCKS(DELAY)
  ) u_isolator (
      .clk_i    (clk_i),
      .rst_ni   (rst_ni),
      .a_i      (a_i),
      .delayed_o(earlier)
  );

  pn_dual_multiplier u_multiplier (
      .a_i      (a_i),
      .b_i      (earlier),
      .product_o(square_o)
  );

endmodule

`default_nettype wire
