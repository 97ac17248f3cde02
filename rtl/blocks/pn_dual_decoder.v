`default_nettype none
// verilator lint_off TIMESCALEMOD

// Up pulses minus down pulses in each window of 2^WIDTH clocks. The edge that ends a window
// shows its total, and raises valid_o for one clock.
module pn_dual_decoder #(
    parameter WIDTH = 8
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire [      1:0] a_i,      // {up, down}
    output wire [WIDTH+1:0] value_o,  // two's complement, -2^WIDTH to 2^WIDTH
    output wire             valid_o
);

  wire [WIDTH-1:0] unused_phase;
  wire window_end;
  reg [WIDTH+1:0] total_q, value_q;
  reg valid_q;

  pn_frame_counter #(
      .LENGTH(1 << WIDTH)
  ) u_window (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .phase_o(unused_phase),
      .last_o (window_end)
  );

  wire [WIDTH+1:0] total_d = total_q + {{WIDTH + 1{a_i == 2'b01}}, ^a_i};

  always @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      total_q <= {WIDTH + 2{1'b0}};
      value_q <= {WIDTH + 2{1'b0}};
      valid_q <= 1'b0;
    end else begin
      total_q <= window_end ? {WIDTH + 2{1'b0}} : total_d;
      if (window_end) value_q <= total_d;
      valid_q <= window_end;
    end
  end

  assign value_o = value_q;
  assign valid_o = valid_q;

endmodule

`default_nettype wire
