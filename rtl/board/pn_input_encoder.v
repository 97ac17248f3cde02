`default_nettype none
// verilator lint_off TIMESCALEMOD

// One input of a board: pulses of density level / 4096, each held for a whole frame. Levels 0 and
// 4096 give constants. It has a PRBS of its own (31 stages, feedback from 28 and 31), so that it
// is independent of the chips' weights. With SHARED it has the chips' PRBS and tap-off 1 instead:
// given their seed, it compares with the same random number as a distance chip's center encoders.
module pn_input_encoder #(
    parameter [30:0] SEED   = {31{1'b1}},  // with SHARED, only the low 27 bits
    parameter [ 0:0] SHARED = 1'b0
) (
    input  wire        clk_i,
    input  wire        rst_ni,
    input  wire [12:0] level_i,  // constant while the board runs
    output wire        pulse_o
);

  localparam WIDTH = SHARED ? 27 : 31;
  localparam [30:0] FEEDBACK = SHARED ? 31'h0720_0000 : 31'h4800_0000;
  localparam [30:0] TAP = SHARED ? 31'h0390_0000 : 31'd1;  // the stages whose XOR is the random bit

  wire [WIDTH-1:0] stages;
  wire [15:0] bits = {level_i[11:0], 4'd0};
  wire [ 3:0] phase;
  wire frame_end, pulse;

  pn_prbs #(
      .WIDTH   (WIDTH),
      .FEEDBACK(FEEDBACK[WIDTH-1:0]),
      .SEED    (SEED[WIDTH-1:0])
  ) u_prbs (
      .clk_i   (clk_i),
      .rst_ni  (rst_ni),
      .stages_o(stages)
  );

  pn_frame_counter u_frame (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .phase_o(phase),
      .last_o (frame_end)
  );

  pn_serial_encoder #(
      .STRICT(1'b1)
  ) u_encoder (
      .clk_i      (clk_i),
      .rst_ni     (rst_ni),
      .frame_end_i(frame_end),
      .value_i    (bits[~phase]),
      .random_i   (^(stages & TAP[WIDTH-1:0])),
      .pulse_o    (pulse)
  );

  assign pulse_o = pulse | level_i[12];

endmodule

`default_nettype wire
