`default_nettype none
// verilator lint_off TIMESCALEMOD

// Delayed copies of one PRBS. The XOR of any set of stages is the same sequence at another delay.
// The defaults are the chip's 38 tap-offs, about 3,532,045 clocks apart.
module pn_tap_offs #(
    parameter WIDTH = 27,
    parameter COUNT = 38,
    // One mask of stages for each output, the last output first.
    parameter [COUNT*WIDTH-1:0] TAPS = {
      27'h1002082,  // 38: 2 8 14 25
      27'h0002290,  // 37: 5 8 10 14
      27'h0068000,  // 36: 16 18 19
      27'h0200101,  // 35: 1 9 22
      27'h0820042,  // 34: 2 7 18 24
      27'h0092100,  // 33: 9 14 17 20
      27'h2001500,  // 32: 9 11 13 26
      27'h0180202,  // 31: 2 10 20 21
      27'h0060300,  // 30: 9 10 18 19
      27'h2080c00,  // 29: 11 12 20 26
      27'h0040068,  // 28: 4 6 7 19
      27'h4000022,  // 27: 2 6 27
      27'h0404008,  // 26: 4 15 23
      27'h2084010,  // 25: 5 15 20 26
      27'h2004020,  // 24: 6 15 26
      27'h0010008,  // 23: 4 17
      27'h0013800,  // 22: 12 13 14 17
      27'h0088030,  // 21: 5 6 16 20
      27'h4000401,  // 20: 1 11 27
      27'h4020020,  // 19: 6 18 27
      27'h1008050,  // 18: 5 7 16 25
      27'h1020404,  // 17: 3 11 18 25
      27'h01000c4,  // 16: 3 7 8 21
      27'h1800081,  // 15: 1 8 24 25
      27'h0600804,  // 14: 3 12 22 23
      27'h0900002,  // 13: 2 21 24
      27'h0209100,  // 12: 9 13 16 22
      27'h0405004,  // 11: 3 13 15 23
      27'h0404001,  // 10: 1 15 23
      27'h0840018,  //  9: 4 5 19 24
      27'h000a208,  //  8: 4 10 14 16
      27'h4000001,  //  7: 1 27
      27'h0011840,  //  6: 7 12 13 17
      27'h4010004,  //  5: 3 17 27
      27'h0280000,  //  4: 20 22
      27'h0420400,  //  3: 11 18 23
      27'h0140280,  //  2: 8 10 19 21
      27'h3900000   //  1: 21 24 25 26
    }
) (
    input  wire [WIDTH-1:0] stages_i,
    output wire [COUNT-1:0] random_o   // bit k is tap-off k + 1
);

  // The table by stages: for each stage, the outputs that it feeds.
  function automatic [WIDTH*COUNT-1:0] by_stage(input [COUNT*WIDTH-1:0] taps);
    integer k, s;
    for (s = 0; s < WIDTH; s = s + 1)
      for (k = 0; k < COUNT; k = k + 1) by_stage[s*COUNT+k] = taps[k*WIDTH+s];
  endfunction

  localparam [WIDTH*COUNT-1:0] FEEDS = by_stage(TAPS);

  wire [WIDTH*COUNT-1:0] feeds = FEEDS;  // Icarus would rebuild a constant at every use
  reg [COUNT-1:0] random;
  integer stage;

  always @* begin
    random = {COUNT{1'b0}};
    for (stage = 0; stage < WIDTH; stage = stage + 1)
      random = random ^ (feeds[stage*COUNT+:COUNT] & {COUNT{stages_i[stage]}});
  end

  assign random_o = random;

endmodule

`default_nettype wire
