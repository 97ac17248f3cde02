`default_nettype none
// verilator lint_off TIMESCALEMOD

// A chip as it is packaged, with the bidirectional Init bus.
module pn_pads #(
    parameter [63:0] CHIP = "1995"
) (
    input  wire        clk_i,
    input  wire        rst_ni,
    input  wire        rw_i,
    input  wire [ 4:0] addr_i,
    inout  wire [11:0] init_io,  // driven by the chip while rw_i is high
    input  wire [15:0] in_i,
    input  wire [16:0] ud_i,
    output wire        out_o,
    output wire        sum_o,
    output wire [16:0] wght_o
);

  wire [11:0] init;
  wire init_oe;

  pn_any_chip #(
      .CHIP(CHIP)
  ) u_core (
      .clk_i    (clk_i),
      .rst_ni   (rst_ni),
      .rw_i     (rw_i),
      .addr_i   (addr_i),
      .init_i   (init_io),
      .init_o   (init),
      .init_oe_o(init_oe),
      .in_i     (in_i),
      .ud_i     (ud_i),
      .out_o    (out_o),
      .sum_o    (sum_o),
      .wght_o   (wght_o)
  );

  assign init_io = init_oe ? init : 12'bz;

endmodule

`default_nettype wire
