`default_nettype none
// verilator lint_off TIMESCALEMOD

// Pulses minus spaces in each window of 2^WIDTH clocks, with the timing of pn_dual_decoder.
module pn_bipolar_decoder #(
    parameter WIDTH = 8
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire             a_i,
    output wire [WIDTH+1:0] value_o,  // two's complement, -2^WIDTH to 2^WIDTH
    output wire             valid_o
);

  pn_dual_decoder #(
      .WIDTH(WIDTH)
  ) u_decoder (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .a_i    ({a_i, ~a_i}),
      .value_o(value_o),
      .valid_o(valid_o)
  );

endmodule

`default_nettype wire
