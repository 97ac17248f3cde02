`default_nettype none
// verilator lint_off TIMESCALEMOD

// Counts clocks modulo LENGTH, and marks the last clock of each period.
module pn_frame_counter #(
    parameter LENGTH = 12  // at least 2
) (
    input  wire                      clk_i,
    input  wire                      rst_ni,
    output wire [$clog2(LENGTH)-1:0] phase_o,
    output wire                      last_o
);

  localparam WIDTH = $clog2(LENGTH);
  localparam [31:0] LAST_BUT_ONE = LENGTH - 2;

  reg [WIDTH-1:0] phase_q;
  reg last_q;  // decoded a clock early, because it fans out to every encoder

  always @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      phase_q <= {WIDTH{1'b0}};
      last_q  <= 1'b0;
    end else begin
      phase_q <= last_q ? {WIDTH{1'b0}} : phase_q + 1'b1;
      last_q  <= phase_q == LAST_BUT_ONE[WIDTH-1:0];
    end
  end

  assign phase_o = phase_q;
  assign last_o  = last_q;

endmodule

`default_nettype wire
