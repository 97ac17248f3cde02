`default_nettype none
// verilator lint_off TIMESCALEMOD

// A saturating two's complement adder and subtractor.
module para_adder #(
    parameter WIDTH = 32
) (
    input  wire             subtract_i,
    input  wire [WIDTH-1:0] a_i,
    input  wire [WIDTH-1:0] b_i,
    output wire [WIDTH-1:0] result_o
);

  wire [WIDTH:0] b = {b_i[WIDTH-1], b_i} ^ {(WIDTH + 1) {subtract_i}};
  wire [WIDTH:0] sum = {a_i[WIDTH-1], a_i} + b + {{WIDTH{1'b0}}, subtract_i};
  wire negative = sum[WIDTH];

  assign result_o = negative == sum[WIDTH-1] ? sum[WIDTH-1:0] : {negative, {(WIDTH - 1) {~negative}}};

endmodule

`default_nettype wire
