`default_nettype none
// verilator lint_off TIMESCALEMOD

// -a for a dual-line stream, {up, down}: the lines are swapped.
module pn_dual_inverter (
    input  wire [1:0] a_i,
    output wire [1:0] inverse_o
);

  assign inverse_o = {a_i[0], a_i[1]};

endmodule

`default_nettype wire
