`default_nettype none
// verilator lint_off TIMESCALEMOD

// 1 - a for a unipolar stream, and -a for a single-line bipolar one.
module pn_inverter (
    input  wire a_i,
    output wire inverse_o
);

  assign inverse_o = ~a_i;

endmodule

`default_nettype wire
