`default_nettype none
// verilator lint_off TIMESCALEMOD

// From streams of density 1/2 ... 1/N makes N streams of density 1/N, exactly one high at a time:
// the highest-numbered input that is high has priority, and output 1 is high if none is.
module pn_ladder #(
    parameter N = 17  // at least 2
) (
    input  wire [N:2] fraction_i,  // bit k has density 1/k
    output wire [N:1] select_o
);

  wire [N:1] claim = {fraction_i, 1'b1};
  reg [N:1] beaten;  // a higher input is high
  integer reach;

  always @* begin
    beaten = claim >> 1;
    for (reach = 1; reach < N - 1; reach = reach * 2) beaten = beaten | (beaten >> reach);
  end

  assign select_o = claim & ~beaten;

endmodule

`default_nettype wire
