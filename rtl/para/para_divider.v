`default_nettype none
// verilator lint_off TIMESCALEMOD

// a / b in fixed point, rounded toward zero, by restoring division in WIDTH clocks. The result
// saturates; a division by 0 gives the limit that has the sign of a.
module para_divider #(
    parameter WIDTH    = 32,
    parameter FRACTION = 16
) (
    input  wire             clk_i,
    input  wire             valid_i,  // the operands stay until clear_i
    input  wire             clear_i,
    input  wire [WIDTH-1:0] a_i,
    input  wire [WIDTH-1:0] b_i,
    output wire             done_o,
    output wire [WIDTH-1:0] result_o
);

  reg [5:0] step_q;
  reg [WIDTH-2:0] remainder_q;
  reg [WIDTH-2:0] quotient_q;  // the dividend's low bits leave as the quotient's bits enter

  wire negative = a_i[WIDTH-1] ^ b_i[WIDTH-1];
  wire [WIDTH-1:0] dividend = a_i[WIDTH-1] ? -a_i : a_i;
  wire [WIDTH-1:0] divisor = b_i[WIDTH-1] ? -b_i : b_i;
  wire [WIDTH-1:0] high = dividend >> (WIDTH - 1 - FRACTION);
  wire [WIDTH-1:0] shifted = {remainder_q, quotient_q[WIDTH-2]};
  wire fits = shifted >= divisor;

  always @(posedge clk_i) begin
    if (clear_i) step_q <= 6'd0;
    else if (valid_i && !done_o) step_q <= step_q + 6'd1;
    if (step_q == 6'd0) begin
      remainder_q <= high[WIDTH-2:0];
      quotient_q  <= dividend[WIDTH-2:0] << FRACTION;
    end else if (!done_o) begin
      remainder_q <= shifted[WIDTH-2:0] - (fits ? divisor[WIDTH-2:0] : {(WIDTH - 1) {1'b0}});
      quotient_q  <= {quotient_q[WIDTH-3:0], fits};
    end
  end

  wire [WIDTH-1:0] magnitude = {1'b0, quotient_q};

  assign done_o = step_q == WIDTH[5:0];
  assign result_o = high >= divisor ? {negative, {(WIDTH - 1) {~negative}}} :
      negative ? -magnitude : magnitude;

endmodule

`default_nettype wire
