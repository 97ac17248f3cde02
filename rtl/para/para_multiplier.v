`default_nettype none
// verilator lint_off TIMESCALEMOD

// a * b + c in fixed point. The product is rounded to the nearest step, a tie upwards, and the
// result saturates.
module para_multiplier #(
    parameter WIDTH    = 32,
    parameter FRACTION = 16
) (
    input  wire [WIDTH-1:0] a_i,
    input  wire [WIDTH-1:0] b_i,
    input  wire [WIDTH-1:0] c_i,
    output wire [WIDTH-1:0] result_o
);

  localparam [WIDTH-1:0] ZERO = 0;

  // An unsigned array with a sign correction has half the cells of a sign-extended array.
  wire [WIDTH-1:0] correction = (a_i[WIDTH-1] ? b_i : ZERO) + (b_i[WIDTH-1] ? a_i : ZERO);
  wire [2*WIDTH-1:0] addend = {{(WIDTH - FRACTION) {c_i[WIDTH-1]}}, c_i, 1'b1, ZERO[FRACTION-2:0]};
  wire [2*WIDTH-1:0] total = {ZERO, a_i} * {ZERO, b_i} + addend - {correction, ZERO};

  wire [FRACTION-1:0] unused_fraction = total[FRACTION-1:0];
  wire [WIDTH-FRACTION:0] high = total[2*WIDTH-1:WIDTH+FRACTION-1];
  wire negative = total[2*WIDTH-1];

  assign result_o = &high | ~|high ? total[FRACTION+:WIDTH] : {negative, {(WIDTH - 1) {~negative}}};

endmodule

`default_nettype wire
