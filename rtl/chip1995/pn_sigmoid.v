`default_nettype none
// verilator lint_off TIMESCALEMOD

// The E-sequence sigmoid. A random walk of 80 steps makes a roughly Gaussian 5-bit number, which
// the next sample compares with the sum stream. The output is inverted: 1 when the number is greater.
module pn_sigmoid #(
    parameter [79:0] E_SEQUENCE = 80'haa99_6a5a_99ff_cc30_f033  // most significant bit first
) (
    input  wire clk_i,
    input  wire rst_ni,
    input  wire random_i,
    input  wire sum_i,
    output wire out_o
);

  localparam [4:0] WALK_START = 5'd16;
  localparam [127:0] DIRECTIONS = {E_SEQUENCE, 48'd0};

  wire [6:0] phase;
  wire sample_end, greater, unused_less, unused_less_now, unused_greater_now;
  reg [4:0] walk_q, number_q;
  reg out_q;

  pn_frame_counter #(
      .LENGTH(80)
  ) u_sample (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .phase_o(phase),
      .last_o (sample_end)
  );

  wire up = DIRECTIONS[~phase];
  wire steps = random_i & (walk_q != {5{up}});  // it saturates at 0 and at 31
  wire [4:0] walk_d = walk_q + {{4{steps & ~up}}, steps};

  // Zeros follow the number's five bits. They can never make it the greater, so the comparator
  // may run on past the twelfth clock without changing the result.
  pn_comparator u_comparator (
      .clk_i        (clk_i),
      .rst_ni       (rst_ni),
      .clear_i      (sample_end),
      .x_i          (number_q[4]),
      .y_i          (sum_i),
      .less_o       (unused_less),
      .greater_o    (greater),
      .less_now_o   (unused_less_now),
      .greater_now_o(unused_greater_now)
  );

  always @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      walk_q   <= WALK_START;
      number_q <= 5'd0;
      out_q    <= 1'b0;
    end else if (sample_end) begin
      walk_q   <= WALK_START;
      number_q <= walk_d;
      out_q    <= greater;
    end else begin
      walk_q   <= walk_d;
      number_q <= number_q << 1;
    end
  end

  assign out_o = out_q;

endmodule

`default_nettype wire
