`default_nettype none
// verilator lint_off TIMESCALEMOD

// Raises the one select line that the address names. An address of COUNT or more raises none.
module pn_address_decoder #(
    parameter WIDTH = 5,
    parameter COUNT = 17
) (
    input  wire [WIDTH-1:0] addr_i,
    output wire [COUNT-1:0] select_o
);

  assign select_o = {{COUNT - 1{1'b0}}, 1'b1} << addr_i;

endmodule

`default_nettype wire
