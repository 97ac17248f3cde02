`default_nettype none
// verilator lint_off TIMESCALEMOD

// The mean of N unipolar or single-line bipolar streams, from the 1995 chip's ladder and summer.
module pn_n_input_adder #(
    parameter N = 5  // at least 2
) (
    input  wire [N:1] terms_i,
    input  wire [N:2] fraction_i,  // bit k has density 1/k, as pn_constant_encoders makes it
    output wire       sum_o
);

  wire [N:1] select;

  pn_ladder #(
      .N(N)
  ) u_ladder (
      .fraction_i(fraction_i),
      .select_o  (select)
  );

  pn_summer #(
      .N(N)
  ) u_summer (
      .terms_i (terms_i),
      .select_i(select),
      .sum_o   (sum_o)
  );

endmodule

`default_nettype wire
