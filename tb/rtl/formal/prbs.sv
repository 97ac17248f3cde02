`default_nettype none

// claim: Neither the chip's PRBS nor an input encoder's ever reaches zero
// bug: pn_prbs s/stages_q <= seed/stages_q <= ~seed/
// bug: pn_prbs s/\^(stages_q & FEEDBACK)/\&{stages_q[0], ~stages_q[WIDTH-1]}/
module proof (
    input wire        clk_i,
    input wire [12:0] level_i
);

  wire rst_n;
  wire [26:0] stages;
  (* hierconn *) wire [30:0] \u_encoder.u_prbs.stages_o ;

  frame_clock u_clock (.clk_i, .rst_no(rst_n));

  pn_prbs u_dut (.clk_i, .rst_ni(rst_n), .stages_o(stages));

  pn_input_encoder u_encoder (.clk_i, .rst_ni(rst_n), .level_i);

  always @* assert (stages != 0 && \u_encoder.u_prbs.stages_o != 0);

endmodule

`default_nettype wire
