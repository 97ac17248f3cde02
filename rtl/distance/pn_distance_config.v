`default_nettype none
// verilator lint_off TIMESCALEMOD

// The "distance" chip's settings. Like the weights they have no reset, and a host writes them all.
//   17  inputs in use, In 0 to 11     19  {Manhattan, window}     21  entry index
//   18  inputs in use, In 12 to 15    20  {exponent, mantissa}    22  the entry at the index
// Entries 0 to 16 are the table points, and 17 to 32 the scales of In 0 to 15. Each clock that
// writes address 22 also increments the index.
module pn_distance_config (
    input  wire             clk_i,
    input  wire             write_i,
    input  wire [      4:0] addr_i,
    input  wire [     11:0] value_i,
    output reg  [     11:0] value_o,      // the addressed setting; 0 for any other address
    output wire [     15:0] used_o,
    output wire [      3:0] window_o,
    output wire             manhattan_o,
    output wire [      3:0] exponent_o,
    output wire [      7:0] mantissa_o,
    output wire [17*12-1:0] points_o,
    output wire [16*12-1:0] scales_o
);

  localparam [4:0] USED_LOW = 5'd17, USED_HIGH = 5'd18, MODE = 5'd19, GAIN = 5'd20;
  localparam [4:0] INDEX = 5'd21, ENTRY = 5'd22;

  reg  [     15:0] used_q;
  reg  [      4:0] mode_q;
  reg  [     11:0] gain_q;
  reg  [      5:0] index_q;
  wire [     11:0] entry      [0:32];
  wire [33*12-1:0] entries;

  wire             write_entry = write_i && addr_i == ENTRY;

  always @(posedge clk_i) begin
    if (write_i && addr_i == USED_LOW) used_q[11:0] <= value_i;
    if (write_i && addr_i == USED_HIGH) used_q[15:12] <= value_i[3:0];
    if (write_i && addr_i == MODE) mode_q <= value_i[4:0];
    if (write_i && addr_i == GAIN) gain_q <= value_i;
    if (write_i && addr_i == INDEX) index_q <= value_i[5:0];
    if (write_entry) index_q <= index_q + 6'd1;
  end

  genvar k;
  generate
    for (k = 0; k < 33; k = k + 1) begin : g_entry
      reg [11:0] entry_q;
      always @(posedge clk_i) if (write_entry && index_q == k) entry_q <= value_i;
      assign entry[k] = entry_q;
      assign entries[12*k+:12] = entry_q;
    end
  endgenerate

  wire [11:0] indexed = index_q < 6'd33 ? entry[index_q] : 12'd0;

  always @* begin
    case (addr_i)
      USED_LOW:  value_o = used_q[11:0];
      USED_HIGH: value_o = {8'd0, used_q[15:12]};
      MODE:      value_o = {7'd0, mode_q};
      GAIN:      value_o = gain_q;
      INDEX:     value_o = {6'd0, index_q};
      ENTRY:     value_o = indexed;
      default:   value_o = 12'd0;
    endcase
  end

  assign used_o = used_q;
  assign {manhattan_o, window_o} = mode_q;
  assign {exponent_o, mantissa_o} = gain_q;
  assign {scales_o, points_o} = entries;

endmodule

`default_nettype wire
