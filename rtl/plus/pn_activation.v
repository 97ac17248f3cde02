`default_nettype none
// verilator lint_off TIMESCALEMOD

// Gain, then a table of 16 linear segments. With v = 8 * mean * gain, the table's 17 points
// are at v = -8, -7, ... 8, and v is rounded to a 32nd. A pipeline of five clocks: it reads the
// gain on the first and the table on the third.
module pn_activation #(
    parameter [0:0] FROM_ZERO = 1'b0  // 1: the points are at v = 0, 1, ... 16
) (
    input  wire                    clk_i,
    input  wire signed [     15:0] mean_i,    // in 1,024ths
    input  wire        [      7:0] gain_i,    // in 64ths
    input  wire        [17*12-1:0] points_i,
    output wire        [     11:0] level_o
);

  wire [11:0] left[0:15], right[0:15];  // the ends of each segment

  genvar k;
  generate
    for (k = 0; k < 16; k = k + 1) begin : g_segment
      assign {right[k], left[k]} = points_i[12*k+:24];
    end
  endgenerate

  reg signed [19:0] coarse_q, fine_q;  // the mean times each half of the gain
  reg [8:0] position_q;  // 32 * (v + 8): the segment index, then the offset in it
  reg [11:0] left_q, right_q, base_q, level_q;
  reg [4:0] offset_q, offset_delayed_q;
  reg signed [12:0] slope_q;

  wire [23:0] rounded = {coarse_q, 4'd0} + {{4{fine_q[19]}}, fine_q};
  wire in_table = FROM_ZERO ? rounded[23:17] == 7'd0 : rounded[23:16] == {8{rounded[23]}};
  // Modulo 2^17, which is enough: the level lies between the two points.
  wire signed [16:0] level = $signed({base_q, 5'd0}) + slope_q * $signed({1'b0, offset_delayed_q});
  wire [12:0] unused_fractions = {rounded[7:0], level[4:0]};

  always @(posedge clk_i) begin
    coarse_q <= mean_i * $signed({1'b0, gain_i[7:4]}) + 20'sd8;  // half a position, to round
    fine_q <= mean_i * $signed({1'b0, gain_i[3:0]});

    position_q <= in_table ? {rounded[16] ^ ~FROM_ZERO, rounded[15:8]} : {9{~rounded[23]}};

    left_q <= left[position_q[8:5]];
    right_q <= right[position_q[8:5]];
    offset_q <= position_q[4:0];

    base_q <= left_q;
    slope_q <= {1'b0, right_q} - {1'b0, left_q};
    offset_delayed_q <= offset_q;

    level_q <= level[16:5];
  end

  assign level_o = level_q;

endmodule

`default_nettype wire
