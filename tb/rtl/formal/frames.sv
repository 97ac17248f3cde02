`default_nettype none

// claim: The frame counters pulse on every 12th and every 80th clock after a reset, and on no other
// bug: pn_frame_counter s/LENGTH - 2/LENGTH - 1/
module proof (
    input wire clk_i
);

  for (genvar k = 0; k < 2; k = k + 1) begin : g_length
    localparam LENGTH = k == 0 ? 12 : 80;
    wire rst_n, last, dut_last;
    wire [6:0] phase;
    wire [$clog2(LENGTH)-1:0] dut_phase;

    frame_clock #(LENGTH) u_clock (clk_i, rst_n, phase, last);

    pn_frame_counter #(.LENGTH(LENGTH)) u_dut (
        .clk_i, .rst_ni(rst_n), .phase_o(dut_phase), .last_o(dut_last)
    );

    always @* assert (dut_last == last && dut_phase == phase);
  end

endmodule

`default_nettype wire
