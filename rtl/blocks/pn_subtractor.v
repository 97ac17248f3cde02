`default_nettype none
// verilator lint_off TIMESCALEMOD

// a - b for unipolar streams, down to 0. Each pulse of b removes a later one of a; up to
// 2^WIDTH - 1 can wait.
module pn_subtractor #(
    parameter WIDTH = 8
) (
    input  wire clk_i,
    input  wire rst_ni,
    input  wire a_i,
    input  wire b_i,
    output wire difference_o
);

  wire [WIDTH-1:0] owed;
  wire remove = a_i & (|owed);

  pn_integrator #(
      .WIDTH(WIDTH),
      .START(0)
  ) u_owed (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .a_i    ({b_i, remove}),
      .count_o(owed)
  );

  assign difference_o = a_i ^ remove;

endmodule

`default_nettype wire
