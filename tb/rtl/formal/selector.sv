`default_nettype none

// claim: Two cascaded selection blocks select the largest count, the lowest index on a tie, or none
// bug: pn_argmax s/> best_value_i/>= best_value_i/
// bug: pn_argmax s/WIDTH\] > values/WIDTH] >= values/
// bug: pn_selector s/ && !(&count_q)//
module proof (
    input wire       clk_i,
    input wire       clear_i,
    input wire       enable_i,
    input wire [5:0] pulses_i,
    input wire [1:0] threshold_i
);

  wire rst_n, known;
  wire [1:0] low_count, best_count;
  wire [2:0] low_index, best_index;
  wire [5:0] winners;
  (* hierconn *) wire [5:0] \u_low.counts , \u_high.counts ;
  reg [11:0] counts_q;
  integer j, k;

  frame_clock u_clock (.clk_i, .rst_no(rst_n));

  pn_selector #(.COUNT(3), .WIDTH(2), .INDEX_WIDTH(3)) u_low (
      .clk_i, .rst_ni(rst_n), .clear_i, .enable_i, .pulses_i(pulses_i[2:0]), .first_index_i(3'd0),
      .best_count_i(2'd0), .best_index_i(3'd0), .threshold_i, .best_count_o(low_count),
      .best_index_o(low_index), .winner_index_i(best_index), .known_i(known), .winner_o(winners[2:0])
  );

  pn_selector #(.COUNT(3), .WIDTH(2), .INDEX_WIDTH(3)) u_high (
      .clk_i, .rst_ni(rst_n), .clear_i, .enable_i, .pulses_i(pulses_i[5:3]), .first_index_i(3'd3),
      .best_count_i(low_count), .best_index_i(low_index), .threshold_i, .best_count_o(best_count),
      .best_index_o(best_index), .known_o(known), .winner_index_i(best_index), .known_i(known),
      .winner_o(winners[5:3])
  );

  always @(posedge clk_i or negedge rst_n) begin
    if (!rst_n) counts_q <= 0;
    else if (clear_i) counts_q <= 0;
    else for (j = 0; j < 6; j = j + 1)
      if (enable_i && pulses_i[j] && counts_q[2*j+:2] != 3) counts_q[2*j+:2] <= counts_q[2*j+:2] + 1;
  end

  always @* begin
    assert ({\u_high.counts , \u_low.counts } == counts_q);
    assert (best_index < 6 && best_count == counts_q[2*best_index+:2]);
    for (k = 0; k < 6; k = k + 1)
      assert (k < best_index ? counts_q[2*k+:2] < best_count : counts_q[2*k+:2] <= best_count);
    assert (winners == (best_count >= threshold_i ? 6'd1 << best_index : 6'd0));
  end

endmodule

`default_nettype wire
