`default_nettype none
// verilator lint_off TIMESCALEMOD

// The timing of a board's host. After its own reset it holds the chips in reset for two clocks a
// word, while each pn_neuron loads its chip. Then it lets WARM_UP samples pass, and marks the last
// clock of each later one.
module pn_host #(
    parameter        WORDS         = 17,  // at most 64
    parameter        SAMPLE_CLOCKS = 80,
    parameter [63:0] WARM_UP       = 2    // at least 1
) (
    input  wire       clk_i,
    input  wire       rst_ni,
    output wire       chips_rst_no,
    output wire       write_o,
    output wire [5:0] word_o,        // the index of the word to write
    output wire       odd_o,         // this is an odd clock
    output wire       sample_o
);

  localparam [31:0] LAST_WORD = WORDS - 1;
  localparam WAIT_WIDTH = $clog2(WARM_UP + 64'd1);

  reg [5:0] word_q;
  reg [WAIT_WIDTH-1:0] wait_q;  // samples
  reg odd_q, loading_q;
  reg chips_rst_nq;  // a flip-flop of its own, so that the reset cannot glitch
  wire [$clog2(SAMPLE_CLOCKS)-1:0] unused_phase;
  wire sample_end;

  pn_frame_counter #(
      .LENGTH(SAMPLE_CLOCKS)
  ) u_sample (
      .clk_i  (clk_i),
      .rst_ni (chips_rst_nq),
      .phase_o(unused_phase),
      .last_o (sample_end)
  );

  always @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      word_q       <= 6'd0;
      wait_q       <= WARM_UP[WAIT_WIDTH-1:0];
      odd_q        <= 1'b0;
      loading_q    <= 1'b1;
      chips_rst_nq <= 1'b0;
    end else begin
      odd_q <= ~odd_q;
      if (odd_q && word_q != LAST_WORD[5:0]) word_q <= word_q + 6'd1;
      if (odd_q && word_q == LAST_WORD[5:0]) {loading_q, chips_rst_nq} <= 2'b01;
      if (sample_end && wait_q != 0) wait_q <= wait_q - 1'b1;
    end
  end

  assign chips_rst_no = chips_rst_nq;
  assign write_o = loading_q & ~odd_q;
  assign word_o = word_q;
  assign odd_o = odd_q;
  assign sample_o = sample_end & (wait_q == 0);

endmodule

`default_nettype wire
