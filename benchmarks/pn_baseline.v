`default_nettype none

// What other simulators are timed on: one chip that loads and holds its own weights, and counts the
// clocks on which Out is high.
module pn_baseline #(
    parameter [63:0] CHIP = "1995"
) (
    input  wire        clk_i,
    output wire [31:0] ones_o
);

  reg [31:0] clock_q, ones_q;
  reg loaded_q;
  wire out, unused_init_oe, unused_sum;
  wire [11:0] unused_init;
  wire [16:0] unused_wght;

  initial {clock_q, ones_q, loaded_q} = 65'd0;

  pn_any_chip #(
      .CHIP(CHIP)
  ) u_chip (
      .clk_i    (clk_i),
      .rst_ni   (loaded_q),
      .rw_i     (clock_q > 32'd31),
      .addr_i   (clock_q[4:0]),
      .init_i   ({clock_q[3:0], 8'h55}),
      .init_o   (unused_init),
      .init_oe_o(unused_init_oe),
      .in_i     (16'h00f5),
      .ud_i     ({17{clock_q[0]}}),
      .out_o    (out),
      .sum_o    (unused_sum),
      .wght_o   (unused_wght)
  );

  always @(posedge clk_i) begin
    clock_q  <= clock_q + 32'd1;
    loaded_q <= clock_q > 32'd31;
    if (clock_q > 32'd63) ones_q <= ones_q + {31'd0, out};
  end

  assign ones_o = ones_q;

endmodule

`default_nettype wire
