`default_nettype none
// verilator lint_off TIMESCALEMOD

// The mean of the first M of N streams, so that unused inputs do not shrink the result. The ladder
// outputs above M stay low.
module pn_m_of_n_adder #(
    parameter N = 5  // at least 2
) (
    input  wire [              N:1] terms_i,
    input  wire [              N:2] fraction_i,  // bit k has density 1/k
    input  wire [$clog2(N + 1)-1:0] m_i,         // 0 acts as 1, and more than N as N
    output wire                     sum_o
);

  wire [N:2] in_use;
  wire unused_first;

  assign {in_use, unused_first} = ~({N{1'b1}} << m_i);

  pn_n_input_adder #(
      .N(N)
  ) u_adder (
      .terms_i   (terms_i),
      .fraction_i(fraction_i & in_use),
      .sum_o     (sum_o)
  );

endmodule

`default_nettype wire
