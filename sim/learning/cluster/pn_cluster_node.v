`default_nettype none
// verilator lint_off TIMESCALEMOD

// One node of a self-organising network: a distance chip with its input encoders, the logic that
// moves its center through UD, and its counter in the selection block.
module pn_cluster_node (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire             rw_i,
    input  wire [      4:0] addr_i,
    input  wire [     11:0] init_i,
    output wire [     11:0] init_o,
    input  wire [16*13-1:0] levels_i,
    input  wire             learn_i,
    input  wire             toggle_i,
    input  wire             clear_i,
    input  wire             count_i,   // count Out on this clock
    output wire [      9:0] count_o
);

  wire [15:0] in, ud;
  wire [16:0] wght;
  wire unused_bias = wght[16];
  wire out, unused_init_oe, unused_sum, unused_index, unused_known, unused_winner;

  genvar k;
  generate
    for (k = 0; k < 16; k = k + 1) begin : g_input
      pn_input_encoder #(.SHARED(1'b1)) u_encoder (
          .clk_i(clk_i), .rst_ni(rst_ni), .level_i(levels_i[13*k+:13]), .pulse_o(in[k])
      );
    end
  endgenerate

  pn_center_follower u_follower (
      .learn_i(learn_i), .toggle_i(toggle_i), .in_i(in), .wght_i(wght[15:0]), .ud_o(ud)
  );

  pn_distance u_chip (
      .clk_i(clk_i), .rst_ni(rst_ni), .rw_i(rw_i), .addr_i(addr_i), .init_i(init_i),
      .init_o(init_o), .init_oe_o(unused_init_oe), .in_i(in), .ud_i({toggle_i, ud}), .out_o(out),
      .sum_o(unused_sum), .wght_o(wght)
  );

  pn_selector #(.COUNT(1), .WIDTH(10), .INDEX_WIDTH(1)) u_counter (
      .clk_i(clk_i), .rst_ni(rst_ni), .clear_i(clear_i), .enable_i(count_i), .pulses_i(out),
      .first_index_i(1'b0), .best_count_i(10'd0), .best_index_i(1'b0), .threshold_i(10'd0),
      .best_count_o(count_o), .best_index_o(unused_index), .known_o(unused_known),
      .winner_index_i(1'b0), .known_i(1'b0), .winner_o(unused_winner)
  );

endmodule

`default_nettype wire
