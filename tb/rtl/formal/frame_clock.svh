`default_nettype none

// What the proofs share: a reset that is low on the first clock and free afterwards, and a count of
// the clocks in a frame that owes nothing to the RTL.
module frame_clock #(
    parameter LENGTH = 12
) (
    input  wire       clk_i,
    output wire       rst_no,
    output reg  [6:0] phase_o,
    output wire       last_o
);

  reg started_q = 1'b0;
  (* anyseq *) wire run;

  always @(posedge clk_i) started_q <= 1'b1;

  always @(posedge clk_i or negedge rst_no) begin
    if (!rst_no) phase_o <= 0;
    else phase_o <= last_o ? 0 : phase_o + 1;
  end

  assign rst_no = started_q & run;
  assign last_o = phase_o == LENGTH - 1;

  always @* assert (phase_o < LENGTH);

endmodule

`default_nettype wire
