`default_nettype none
// verilator lint_off TIMESCALEMOD

// The "plus" chip's settings. Like the weights they have no reset, and a host writes them all.
//   17  inputs in use, In 0 to 11     19  window: 4 << value frames   21  table index, 0 to 16
//   18  inputs in use, In 12 to 15    20  gain, in 64ths              22  the table point at the index
module pn_plus_config (
    input  wire             clk_i,
    input  wire             write_i,
    input  wire [      4:0] addr_i,
    input  wire [     11:0] value_i,
    output reg  [     11:0] value_o,   // the addressed setting; 0 for any other address
    output wire [     15:0] used_o,
    output wire [      3:0] window_o,
    output wire [      7:0] gain_o,
    output wire [17*12-1:0] points_o
);

  localparam [4:0] USED_LOW = 5'd17, USED_HIGH = 5'd18, WINDOW = 5'd19, GAIN = 5'd20;
  localparam [4:0] INDEX = 5'd21, POINT = 5'd22;

  reg  [15:0] used_q;
  reg  [ 3:0] window_q;
  reg  [ 7:0] gain_q;
  reg  [ 4:0] index_q;
  wire [11:0] point[0:16];

  always @(posedge clk_i) begin
    if (write_i && addr_i == USED_LOW) used_q[11:0] <= value_i;
    if (write_i && addr_i == USED_HIGH) used_q[15:12] <= value_i[3:0];
    if (write_i && addr_i == WINDOW) window_q <= value_i[3:0];
    if (write_i && addr_i == GAIN) gain_q <= value_i[7:0];
    if (write_i && addr_i == INDEX) index_q <= value_i[4:0];
  end

  genvar k;
  generate
    for (k = 0; k < 17; k = k + 1) begin : g_point
      reg [11:0] point_q;
      always @(posedge clk_i) if (write_i && addr_i == POINT && index_q == k) point_q <= value_i;
      assign point[k] = point_q;
      assign points_o[12*k+:12] = point_q;
    end
  endgenerate

  wire [11:0] indexed = index_q < 5'd17 ? point[index_q] : 12'd0;

  always @* begin
    case (addr_i)
      USED_LOW:  value_o = used_q[11:0];
      USED_HIGH: value_o = {8'd0, used_q[15:12]};
      WINDOW:    value_o = {8'd0, window_q};
      GAIN:      value_o = {4'd0, gain_q};
      INDEX:     value_o = {7'd0, index_q};
      POINT:     value_o = indexed;
      default:   value_o = 12'd0;
    endcase
  end

  assign used_o   = used_q;
  assign window_o = window_q;
  assign gain_o   = gain_q;

endmodule

`default_nettype wire
