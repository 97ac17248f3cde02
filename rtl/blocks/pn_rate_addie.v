`default_nettype none
// verilator lint_off TIMESCALEMOD

// An ADDIE with a binary rate multiplier for feedback. Comparing with a clock count whose bits are
// reversed spreads the pulses evenly, which halves the variance and needs no random numbers.
module pn_rate_addie #(
    parameter WIDTH = 8
) (
    input  wire           clk_i,
    input  wire           rst_ni,
    input  wire           a_i,
    output wire [WIDTH:0] count_o,  // 0 to 2^WIDTH
    output wire           pulse_o
);

  wire [WIDTH-1:0] phase, reversed;
  wire unused_last;

  pn_frame_counter #(
      .LENGTH(1 << WIDTH)
  ) u_phase (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .phase_o(phase),
      .last_o (unused_last)
  );

  genvar k;
  generate
    for (k = 0; k < WIDTH; k = k + 1) begin : g_reverse
      assign reversed[k] = phase[WIDTH-1-k];
    end
  endgenerate

  pn_addie #(
      .WIDTH(WIDTH)
  ) u_addie (
      .clk_i   (clk_i),
      .rst_ni  (rst_ni),
      .a_i     (a_i),
      .random_i(reversed),
      .count_o (count_o),
      .pulse_o (pulse_o)
  );

endmodule

`default_nettype wire
