`default_nettype none

// claim: Exactly one ladder output is high: that of the highest input, or output 1
// bug: pn_ladder s/reach < N - 1/reach < N - 9/
module proof (
    input wire [17:2] fraction_i
);

  wire [17:1] select;
  integer k, high;

  pn_ladder u_dut (.fraction_i, .select_o(select));

  always @* begin
    high = 0;
    for (k = 1; k <= 17; k = k + 1) high = high + select[k];
    assert (high == 1);
    for (k = 2; k <= 17; k = k + 1) assert (select[k] == (fraction_i >> (k - 2) == 1));
  end

endmodule

`default_nettype wire
