`default_nettype none
// verilator lint_off TIMESCALEMOD

// The board's inverters around one chip: an optional one before each In pin, and an optional one
// after Out.
module pn_inverters (
    input  wire [15:0] sources_i,
    input  wire [15:0] invert_in_i,
    output wire [15:0] in_o,
    input  wire        out_i,
    input  wire        invert_out_i,
    output wire        pulse_o
);

  assign in_o = sources_i ^ invert_in_i;
  assign pulse_o = out_i ^ invert_out_i;

endmodule

`default_nettype wire
