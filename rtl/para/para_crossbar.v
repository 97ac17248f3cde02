`default_nettype none
// verilator lint_off TIMESCALEMOD

// Connects any of 15 sources to each of 16 destinations. A word leaves a source when all of its
// receivers are ready. Sources 12 to 14 hold their value, so their receivers take it independently.
module para_crossbar #(
    parameter WIDTH = 32
) (
    input  wire                run_i,
    input  wire [    16*4-1:0] select_i,        // by destination: its source, or 15 for none
    input  wire [        11:0] source_valid_i,
    input  wire [15*WIDTH-1:0] source_data_i,
    output wire [        11:0] source_ready_o,
    input  wire [        15:0] ready_i,
    output wire [        15:0] push_o,
    output wire [16*WIDTH-1:0] data_o
);

  wire [15:0] offered = {1'b0, {3{run_i}}, source_valid_i & source_ready_o};
  wire [WIDTH-1:0] words[0:15];
  assign words[15] = {WIDTH{1'b0}};

  genvar s, d;
  generate
    for (s = 0; s < 15; s = s + 1) begin : g_word
      assign words[s] = source_data_i[s*WIDTH+:WIDTH];
    end
    for (s = 0; s < 12; s = s + 1) begin : g_source
      wire [15:0] accepts;
      for (d = 0; d < 16; d = d + 1) begin : g_receiver
        assign accepts[d] = ready_i[d] | (select_i[4*d+:4] != s);
      end
      assign source_ready_o[s] = run_i & (&accepts);
    end
    for (d = 0; d < 16; d = d + 1) begin : g_destination
      wire [3:0] select = select_i[4*d+:4];
      assign push_o[d] = offered[select] & ready_i[d];
      assign data_o[d*WIDTH+:WIDTH] = words[select];
    end
  endgenerate

endmodule

`default_nettype wire
