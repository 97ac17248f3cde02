`default_nettype none
// verilator lint_off TIMESCALEMOD

// a + b for single-line bipolar streams, from -1 to 1. It accumulates the inputs minus the output,
// a pulse as +1 and a space as -1, and outputs the sign of that residual.
module pn_bipolar_insertion_adder #(
    parameter WIDTH = 8  // at least 4
) (
    input  wire clk_i,
    input  wire rst_ni,
    input  wire a_i,
    input  wire b_i,
    output wire sum_o
);

  wire [WIDTH-2:0] unused_balance;

  // The step is (2a - 1) + (2b - 1) - (2 sum - 1) = 2 (a + b - sum - 1) + 1.
  wire [1:0] half_step = {1'b0, a_i} + {1'b0, b_i} + {1'b1, ~sum_o};

  pn_accumulator #(
      .WIDTH(WIDTH),
      .START({1'b1, {WIDTH - 1{1'b0}}})
  ) u_balance (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .step_i ({half_step, 1'b1}),
      .count_o({sum_o, unused_balance})
  );

endmodule

`default_nettype wire
