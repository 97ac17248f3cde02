`default_nettype none
// verilator lint_off TIMESCALEMOD

// One chip of a board, with its inverters.
module pn_socket #(
    parameter [63:0] CHIP = "1995",
    parameter [26:0] SEED = {27{1'b1}}
) (
    input  wire        clk_i,
    input  wire        rst_ni,
    input  wire        rw_i,
    input  wire [ 4:0] addr_i,
    input  wire [11:0] init_i,
    input  wire [16:0] ud_i,
    input  wire [15:0] sources_i,
    input  wire [15:0] invert_in_i,
    output wire        pulse_o
);

  wire [15:0] in;
  wire out, unused_init_oe, unused_sum;
  wire [11:0] unused_init;
  wire [16:0] unused_wght;

  pn_inverters u_inverters (
      .sources_i   (sources_i),
      .invert_in_i (invert_in_i),
      .in_o        (in),
      .out_i       (out),
      .invert_out_i(CHIP == "1995"),
      .pulse_o     (pulse_o)
  );

  pn_any_chip #(
      .CHIP(CHIP),
      .SEED(SEED)
  ) u_chip (
      .clk_i    (clk_i),
      .rst_ni   (rst_ni),
      .rw_i     (rw_i),
      .addr_i   (addr_i),
      .init_i   (init_i),
      .init_o   (unused_init),
      .init_oe_o(unused_init_oe),
      .in_i     (in),
      .ud_i     (ud_i),
      .out_o    (out),
      .sum_o    (unused_sum),
      .wght_o   (unused_wght)
  );

endmodule

`default_nettype wire
