`default_nettype none
// verilator lint_off TIMESCALEMOD

// The six operation tasks and their input latches.
// Tasks: 0 multiply/divide, 1 add/subtract, 2 logic, 3 function, 4 accumulate, 5 compare.
// Latches: A and B of tasks 0 to 2, then one for each of tasks 3 to 5.
module para_operations #(
    parameter WIDTH    = 32,
    parameter FRACTION = 16
) (
    input  wire               clk_i,
    input  wire               run_i,
    input  wire [       23:0] config_i,
    // Crossbar
    input  wire [        8:0] push_i,
    input  wire [9*WIDTH-1:0] data_i,
    output wire [        8:0] ready_o,
    output wire [        5:0] valid_o,
    output wire [6*WIDTH-1:0] data_o,
    input  wire [        5:0] ready_i,
    // Function ROM
    output wire               rom_read_o,
    output wire [       12:0] rom_address_o,
    input  wire [2*WIDTH-1:0] rom_data_i,
    // Status
    output wire [        8:0] occupied_o,     // by latch: it or its task holds a word
    output wire [        5:0] busy_o
);

  wire divide, subtract, least, send_value;
  wire [1:0] logic_operation, function_select;
  wire [15:0] accumulator_last;
  assign {accumulator_last, send_value, least, function_select, logic_operation, subtract, divide} =
      config_i;

  wire [8:0] pop, filled;
  wire [WIDTH-1:0] operand[0:8];

  genvar n;
  generate
    for (n = 0; n < 9; n = n + 1) begin : g_latch
      para_fifo #(
          .WIDTH(WIDTH)
      ) u_fifo (
          .clk_i  (clk_i),
          .run_i  (run_i),
          .push_i (push_i[n]),
          .data_i (data_i[n*WIDTH+:WIDTH]),
          .ready_o(ready_o[n]),
          .pop_i  (pop[n]),
          .valid_o(filled[n]),
          .data_o (operand[n])
      );
    end
  endgenerate

  wire [WIDTH-1:0] product, quotient, sum, total, winner, function_a, function_b, function_c;
  wire divided, function_full, total_valid, partial, winner_valid;
  wire function_pop, accumulator_pop, comparator_pop;

  wire multiply_valid = &filled[1:0] & (~divide | divided);
  wire multiply_take = multiply_valid & ready_i[0];
  wire add_take = &filled[3:2] & ready_i[1];
  wire logic_take = &filled[5:4] & ready_i[2];
  // Multiplication has priority at the multiplier, but only on a clock when its result can leave.
  wire multiplying = multiply_take & ~divide;
  wire function_valid = function_full & ~multiplying;
  wire function_take = function_valid & ready_i[3];
  wire dividing = &filled[1:0] & divide & ~divided;

  para_multiplier #(
      .WIDTH   (WIDTH),
      .FRACTION(FRACTION)
  ) u_multiplier (
      .a_i     (multiplying ? operand[0] : function_a),
      .b_i     (multiplying ? operand[1] : function_b),
      .c_i     (multiplying ? {WIDTH{1'b0}} : function_c),
      .result_o(product)
  );

  para_divider #(
      .WIDTH   (WIDTH),
      .FRACTION(FRACTION)
  ) u_divider (
      .clk_i   (clk_i),
      .valid_i (dividing),
      .clear_i (~run_i | multiply_take),
      .a_i     (operand[0]),
      .b_i     (operand[1]),
      .done_o  (divided),
      .result_o(quotient)
  );

  para_adder #(
      .WIDTH(WIDTH)
  ) u_adder (
      .subtract_i(subtract),
      .a_i       (operand[2]),
      .b_i       (operand[3]),
      .result_o  (sum)
  );

  // 0 and, 1 or, 2 xor, 3 greater than, which gives 1.0 or 0.
  wire greater = $signed(operand[4]) > $signed(operand[5]);
  wire [WIDTH-1:0] logic_result =
      logic_operation == 2'd0 ? operand[4] & operand[5] :
      logic_operation == 2'd1 ? operand[4] | operand[5] :
      logic_operation == 2'd2 ? operand[4] ^ operand[5] : {{(WIDTH - 1) {1'b0}}, greater} << FRACTION;

  para_function #(
      .WIDTH   (WIDTH),
      .FRACTION(FRACTION)
  ) u_function (
      .clk_i        (clk_i),
      .run_i        (run_i),
      .function_i   (function_select),
      .valid_i      (filled[6]),
      .x_i          (operand[6]),
      .pop_o        (function_pop),
      .rom_address_o(rom_address_o),
      .rom_data_i   (rom_data_i),
      .valid_o      (function_full),
      .take_i       (function_take),
      .a_o          (function_a),
      .b_o          (function_b),
      .c_o          (function_c)
  );

  para_accumulator #(
      .WIDTH(WIDTH)
  ) u_accumulator (
      .clk_i    (clk_i),
      .run_i    (run_i),
      .last_i   (accumulator_last),
      .valid_i  (filled[7]),
      .data_i   (operand[7]),
      .pop_o    (accumulator_pop),
      .valid_o  (total_valid),
      .data_o   (total),
      .ready_i  (ready_i[4]),
      .partial_o(partial)
  );

  para_comparator #(
      .WIDTH   (WIDTH),
      .FRACTION(FRACTION)
  ) u_comparator (
      .clk_i       (clk_i),
      .run_i       (run_i),
      .least_i     (least),
      .send_value_i(send_value),
      .valid_i     (filled[8]),
      .data_i      (operand[8]),
      .pop_o       (comparator_pop),
      .valid_o     (winner_valid),
      .data_o      (winner),
      .ready_i     (ready_i[5])
  );

  assign pop = {
    comparator_pop, accumulator_pop, function_pop, {2{logic_take}}, {2{add_take}}, {2{multiply_take}}
  };
  assign valid_o = {
    winner_valid, total_valid, function_valid, &filled[5:4], &filled[3:2], multiply_valid
  };
  assign data_o = {winner, total, product, logic_result, sum, divide ? quotient : product};
  assign rom_read_o = function_pop;
  assign occupied_o = filled | {1'b0, partial, function_full, 6'd0};
  assign busy_o = {
    comparator_pop, accumulator_pop, function_take, logic_take, add_take, multiply_take | dividing
  };

endmodule

`default_nettype wire
