`default_nettype none
// verilator lint_off TIMESCALEMOD

// The pulses of the last LENGTH clocks: each counts up as it enters a delay and down as it leaves.
module pn_moving_average #(
    parameter LENGTH = 32  // at least 2
) (
    input  wire                          clk_i,
    input  wire                          rst_ni,
    input  wire                          a_i,
    output wire [$clog2(LENGTH + 1)-1:0] count_o
);

  wire oldest;

  pn_delay #(
      .CLOCKS(LENGTH)
  ) u_history (
      .clk_i    (clk_i),
      .rst_ni   (rst_ni),
      .a_i      (a_i),
      .delayed_o(oldest)
  );

  pn_integrator #(
      .WIDTH($clog2(LENGTH + 1)),
      .START(0)
  ) u_integrator (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .a_i    ({a_i, oldest}),
      .count_o(count_o)
  );

endmodule

`default_nettype wire
