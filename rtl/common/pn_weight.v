`default_nettype none
// verilator lint_off TIMESCALEMOD

// One weight: its counter, and the serializer that feeds an encoder. Inverting the sign bit adds
// half the range, so that the pulses have the density (weight + 2049) / 4096.
module pn_weight #(
    parameter WIDTH = 12
) (
    input  wire             clk_i,
    input  wire             frame_end_i,
    input  wire             load_i,
    input  wire [WIDTH-1:0] value_i,
    input  wire             up_i,
    output wire [WIDTH-1:0] weight_o,
    output wire             bit_o
);

  pn_weight_counter #(
      .WIDTH(WIDTH)
  ) u_counter (
      .clk_i  (clk_i),
      .load_i (load_i),
      .value_i(value_i),
      .up_i   (up_i),
      .count_o(weight_o)
  );

  pn_serializer #(
      .WIDTH(WIDTH)
  ) u_serializer (
      .clk_i      (clk_i),
      .frame_end_i(frame_end_i),
      .value_i    (weight_o ^ {1'b1, {WIDTH - 1{1'b0}}}),
      .bit_o      (bit_o)
  );

endmodule

`default_nettype wire
