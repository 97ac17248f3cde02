`default_nettype none
// verilator lint_off TIMESCALEMOD

// A pn_socket that loads its own chip and holds its weights, to the timing of a pn_host.
module pn_neuron #(
    parameter [        63:0] CHIP      = "1995",
    parameter [        26:0] SEED      = {27{1'b1}},
    parameter [        15:0] INVERT_IN = 16'd0,
    parameter                WORDS     = 17,
    // Five hex digits for each write, the first write leftmost: two of address, three of value.
    parameter [20*WORDS-1:0] WRITES    = 0,
    parameter [        16:0] NEGATIVE  = 17'd0  // the weights that are below zero
) (
    input  wire        clk_i,
    input  wire        rst_ni,
    input  wire        write_i,
    input  wire [ 5:0] word_i,
    input  wire        odd_i,
    input  wire [15:0] sources_i,
    output wire        pulse_o
);

  wire [16:0] writes[0:63];

  genvar k;
  generate
    for (k = 0; k < 64; k = k + 1) begin : g_word
      localparam POSITION = k < WORDS ? WORDS - 1 - k : 0;
      assign writes[k] = WRITES[20*POSITION+:17];
    end
  endgenerate

  wire [16:0] write = writes[word_i];

  // A weight steps towards zero and back, so that saturation never changes it.
  pn_socket #(
      .CHIP(CHIP),
      .SEED(SEED)
  ) u_socket (
      .clk_i      (clk_i),
      .rst_ni     (rst_ni),
      .rw_i       (~write_i),
      .addr_i     (write[16:12]),
      .init_i     (write[11:0]),
      .ud_i       (odd_i ? NEGATIVE : ~NEGATIVE),
      .sources_i  (sources_i),
      .invert_in_i(INVERT_IN),
      .pulse_o    (pulse_o)
  );

endmodule

`default_nettype wire
