`default_nettype none
// verilator lint_off TIMESCALEMOD

// The selection block: a saturating pulse counter for each input, a pn_argmax over the counts, and
// one-hot outputs. Blocks cascade as pn_argmax does. The last block's best_index_o and known_o go
// back to winner_index_i and known_i of every block, itself included.
module pn_selector #(
    parameter COUNT       = 16,
    parameter WIDTH       = 20,
    parameter INDEX_WIDTH = 16
) (
    input  wire                   clk_i,
    input  wire                   rst_ni,
    input  wire                   clear_i,         // wins over enable_i
    input  wire                   enable_i,        // count pulses_i on this clock
    input  wire [      COUNT-1:0] pulses_i,
    input  wire [INDEX_WIDTH-1:0] first_index_i,
    input  wire [      WIDTH-1:0] best_count_i,
    input  wire [INDEX_WIDTH-1:0] best_index_i,
    input  wire [      WIDTH-1:0] threshold_i,
    output wire [      WIDTH-1:0] best_count_o,
    output wire [INDEX_WIDTH-1:0] best_index_o,
    output wire                   known_o,
    input  wire [INDEX_WIDTH-1:0] winner_index_i,
    input  wire                   known_i,
    output wire [      COUNT-1:0] winner_o         // all low unless known_i
);

  wire [COUNT*WIDTH-1:0] counts;
  wire [INDEX_WIDTH-1:0] winner_offset = winner_index_i - first_index_i;

  genvar k;
  generate
    for (k = 0; k < COUNT; k = k + 1) begin : g_counter
      reg [WIDTH-1:0] count_q;
      always @(posedge clk_i or negedge rst_ni) begin
        if (!rst_ni) count_q <= {WIDTH{1'b0}};
        else if (clear_i) count_q <= {WIDTH{1'b0}};
        else if (enable_i && pulses_i[k] && !(&count_q)) count_q <= count_q + 1'b1;
      end
      assign counts[k*WIDTH+:WIDTH] = count_q;
      assign winner_o[k] = known_i && winner_offset == k;
    end
  endgenerate

  pn_argmax #(
      .COUNT      (COUNT),
      .WIDTH      (WIDTH),
      .INDEX_WIDTH(INDEX_WIDTH)
  ) u_argmax (
      .values_i     (counts),
      .first_index_i(first_index_i),
      .best_value_i (best_count_i),
      .best_index_i (best_index_i),
      .threshold_i  (threshold_i),
      .best_value_o (best_count_o),
      .best_index_o (best_index_o),
      .known_o      (known_o)
  );

endmodule

`default_nettype wire
