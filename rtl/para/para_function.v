`default_nettype none
// verilator lint_off TIMESCALEMOD

// The function task: exp(-x), ln x and the logistic by linear interpolation in a ROM, and the
// square. It prepares the operands of the shared multiplier, whose result is a * b + c.
module para_function #(
    parameter WIDTH    = 32,
    parameter FRACTION = 16
) (
    input  wire               clk_i,
    input  wire               run_i,
    input  wire [        1:0] function_i,     // 0 exp(-x), 1 ln, 2 logistic, 3 square
    input  wire               valid_i,
    input  wire [  WIDTH-1:0] x_i,
    output wire               pop_o,          // also the ROM's read enable
    output wire [       12:0] rom_address_o,
    input  wire [2*WIDTH-1:0] rom_data_i,     // a segment's rise and its first value
    output wire               valid_o,
    input  wire               take_i,
    output wire [  WIDTH-1:0] a_o,
    output wire [  WIDTH-1:0] b_o,
    output wire [  WIDTH-1:0] c_o
);

  localparam [WIDTH-1:0] ZERO = 0;

  wire is_log = function_i == 2'd1;
  wire is_square = function_i == 2'd3;
  wire negative = x_i[WIDTH-1];
  wire signed [32:0] x = {{(33 - WIDTH) {negative}}, x_i};

  // exp and the logistic have 2,048 segments from -16 to 16.
  wire signed [32:0] scaled = x >>> (FRACTION - 6);
  wire in_range = &scaled[32:10] | ~|scaled[32:10];
  wire [10:0] linear_segment = in_range ? scaled[10:0] : {negative, {10{~negative}}};
  wire [FRACTION-1:0] linear_offset = in_range ? x_i[FRACTION-1:0] << 6 : ZERO[FRACTION-1:0];

  // ln has 64 segments in each octave. Octave 31 serves x <= 0.
  reg [4:0] octave;
  integer n;
  always @* begin
    octave = 5'd31;
    for (n = 0; n < WIDTH - 1; n = n + 1) if (x[n] && !negative) octave = n[4:0];
  end
  wire [37:0] mantissa = {x[30:0], 7'd0} << ~octave;
  wire [31-FRACTION:0] unused_mantissa = mantissa[31-FRACTION:0];
  wire [FRACTION-1:0] offset = is_log ? mantissa[31-:FRACTION] : linear_offset;

  reg valid_q;
  reg [WIDTH-1:0] operand_q;

  always @(posedge clk_i) begin
    valid_q <= run_i & (pop_o | (valid_q & ~take_i));
    if (pop_o) operand_q <= is_square ? x_i : {ZERO[WIDTH-1:FRACTION], offset};
  end

  assign pop_o = valid_i & (~valid_q | take_i);
  assign rom_address_o = {function_i, is_log ? {octave, mantissa[37:32]} : linear_segment};
  assign valid_o = valid_q;
  assign a_o = operand_q;
  assign b_o = is_square ? operand_q : rom_data_i[WIDTH+:WIDTH];
  assign c_o = is_square ? ZERO : rom_data_i[0+:WIDTH];

endmodule

`default_nettype wire
