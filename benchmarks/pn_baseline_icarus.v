`default_nettype none

// vvp baseline +clocks=N prints pn_baseline's count.
module pn_baseline_icarus;

  reg clk;
  integer clocks;
  wire [31:0] ones;

  pn_baseline u_baseline (
      .clk_i (clk),
      .ones_o(ones)
  );

  initial begin
    if ($value$plusargs("clocks=%d", clocks) == 0) clocks = 0;
    clk = 1'b0;
    repeat (2 * clocks) #5 clk = ~clk;
    $display("%0d", ones);
  end

endmodule

`default_nettype wire
