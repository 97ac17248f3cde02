`default_nettype none
// verilator lint_off TIMESCALEMOD

// Pulses of density value / 2^WIDTH, one on every clock. It needs a fresh random number for each;
// pn_serial_encoder needs one random bit a clock, and WIDTH clocks a pulse.
module pn_unipolar_encoder #(
    parameter WIDTH = 8
) (
    input  wire [  WIDTH:0] value_i,   // 0 to 2^WIDTH
    input  wire [WIDTH-1:0] random_i,
    output wire             pulse_o
);

  assign pulse_o = value_i > {1'b0, random_i};

endmodule

`default_nettype wire
