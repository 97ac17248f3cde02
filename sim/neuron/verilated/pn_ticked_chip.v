`default_nettype none

// Any chip on a pn_tick_clock.
module pn_ticked_chip #(
    parameter [63:0] CHIP = "1995"
) (
    input  wire        tick_i,
    input  wire        rst_ni,
    input  wire        rw_i,
    input  wire [ 4:0] addr_i,
    input  wire [11:0] init_i,
    input  wire [15:0] in_i,
    input  wire [16:0] ud_i,
    output wire [11:0] init_o,
    output wire        init_oe_o,
    output wire        out_o,
    output wire        sum_o,
    output wire [16:0] wght_o
);

  wire clk;

  pn_tick_clock u_clock (.tick_i(tick_i), .clk_o(clk));

  pn_any_chip #(.CHIP(CHIP)) u_chip (
      .clk_i(clk), .rst_ni(rst_ni), .rw_i(rw_i), .addr_i(addr_i), .init_i(init_i), .init_o(init_o),
      .init_oe_o(init_oe_o), .in_i(in_i), .ud_i(ud_i), .out_o(out_o), .sum_o(sum_o), .wght_o(wght_o)
  );

endmodule

`default_nettype wire
