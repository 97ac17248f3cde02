`default_nettype none
// verilator lint_off TIMESCALEMOD

// The pulses in each window of 2^WIDTH clocks, with the timing of pn_dual_decoder.
module pn_unipolar_decoder #(
    parameter WIDTH = 8
) (
    input  wire           clk_i,
    input  wire           rst_ni,
    input  wire           a_i,
    output wire [WIDTH:0] value_o,  // 0 to 2^WIDTH
    output wire           valid_o
);

  wire unused_sign;

  pn_dual_decoder #(
      .WIDTH(WIDTH)
  ) u_decoder (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .a_i    ({a_i, 1'b0}),
      .value_o({unused_sign, value_o}),
      .valid_o(valid_o)
  );

endmodule

`default_nettype wire
