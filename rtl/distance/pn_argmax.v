`default_nettype none
// verilator lint_off TIMESCALEMOD

// The largest of COUNT numbers and its index, as a tournament; the lowest index wins a tie. Number
// k has the index first_index_i + k. To cascade, feed best_*_i from the block with the lower
// indices, and tie them to 0 on the first block.
module pn_argmax #(
    parameter COUNT       = 16,
    parameter WIDTH       = 20,
    parameter INDEX_WIDTH = 16
) (
    input  wire [COUNT*WIDTH-1:0] values_i,
    input  wire [INDEX_WIDTH-1:0] first_index_i,
    input  wire [      WIDTH-1:0] best_value_i,
    input  wire [INDEX_WIDTH-1:0] best_index_i,
    input  wire [      WIDTH-1:0] threshold_i,
    output wire [      WIDTH-1:0] best_value_o,
    output wire [INDEX_WIDTH-1:0] best_index_o,
    output wire                   known_o         // best_value_o >= threshold_i; low is "don't know"
);

  reg [      COUNT*WIDTH-1:0] values;
  reg [COUNT*INDEX_WIDTH-1:0] offsets;
  integer stride, slot;

  always @* begin
    values = values_i;
    for (slot = 0; slot < COUNT; slot = slot + 1)
      offsets[slot*INDEX_WIDTH+:INDEX_WIDTH] = slot[INDEX_WIDTH-1:0];
    for (stride = 1; stride < COUNT; stride = 2 * stride)
      for (slot = 0; slot + stride < COUNT; slot = slot + 2 * stride)
        if (values[(slot+stride)*WIDTH+:WIDTH] > values[slot*WIDTH+:WIDTH]) begin
          values[slot*WIDTH+:WIDTH] = values[(slot+stride)*WIDTH+:WIDTH];
          offsets[slot*INDEX_WIDTH+:INDEX_WIDTH] = offsets[(slot+stride)*INDEX_WIDTH+:INDEX_WIDTH];
        end
  end

  wire wins = values[WIDTH-1:0] > best_value_i;

  assign best_value_o = wins ? values[WIDTH-1:0] : best_value_i;
  assign best_index_o = wins ? first_index_i + offsets[INDEX_WIDTH-1:0] : best_index_i;
  assign known_o = best_value_o >= threshold_i;

endmodule

`default_nettype wire
