`default_nettype none
// verilator lint_off TIMESCALEMOD

// The mean of N streams: passes the one term whose select line is high.
module pn_summer #(
    parameter N = 17
) (
    input  wire [N-1:0] terms_i,
    input  wire [N-1:0] select_i,
    output wire         sum_o
);

  assign sum_o = |(terms_i & select_i);

endmodule

`default_nettype wire
