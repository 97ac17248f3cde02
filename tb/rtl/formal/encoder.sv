`default_nettype none

// claim: An encoder shows weight + 2048 >= random for the whole of the frame after it compares them
// bug: pn_serial_encoder s/greater : ~less/greater : greater/
// bug: pn_weight s/weight_o ^ {1'b1,/weight_o ^ {1'b0,/
module proof (
    input wire        clk_i,
    input wire        load_i,
    input wire [11:0] value_i,
    input wire        up_i,
    input wire        random_i
);

  wire rst_n, last, serial, pulse;
  wire [6:0] phase;
  wire signed [11:0] weight;
  reg signed [11:0] taken_q;
  reg [10:0] random_q;
  reg has_weight_q, expected_q;

  frame_clock u_clock (clk_i, rst_n, phase, last);

  pn_weight u_weight (
      .clk_i, .frame_end_i(last), .load_i, .value_i, .up_i, .weight_o(weight), .bit_o(serial)
  );

  pn_serial_encoder u_encoder (
      .clk_i, .rst_ni(rst_n), .frame_end_i(last), .value_i(serial), .random_i, .pulse_o(pulse)
  );

  always @(posedge clk_i) begin
    random_q <= {random_q[9:0], random_i};
    if (last) taken_q <= weight;
  end

  always @(posedge clk_i or negedge rst_n) begin
    if (!rst_n) begin
      has_weight_q <= 1'b0;
      expected_q   <= 1'b0;
    end else if (last) begin
      has_weight_q <= 1'b1;
      expected_q   <= has_weight_q && taken_q + 2048 >= $signed({1'b0, random_q, random_i});
    end
  end

  always @* assert (pulse == expected_q);

endmodule

`default_nettype wire
