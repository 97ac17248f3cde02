`default_nettype none

// An input encoder on a pn_tick_clock.
module pn_ticked_encoder #(
    parameter [0:0] SHARED = 1'b0
) (
    input  wire        tick_i,
    input  wire        rst_ni,
    input  wire [12:0] level_i,
    output wire        pulse_o
);

  wire clk;

  pn_tick_clock u_clock (.tick_i(tick_i), .clk_o(clk));

  pn_input_encoder #(.SHARED(SHARED)) u_encoder (
      .clk_i(clk), .rst_ni(rst_ni), .level_i(level_i), .pulse_o(pulse_o)
  );

endmodule

`default_nettype wire
