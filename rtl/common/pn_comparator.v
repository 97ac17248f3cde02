`default_nettype none
// verilator lint_off TIMESCALEMOD

// COUNT bit-serial comparators side by side, most significant bit first. The first unequal pair of
// bits decides, and the result holds until it is cleared.
module pn_comparator #(
    parameter COUNT = 1
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire             clear_i,       // this is the last pair: clear the result
    input  wire [COUNT-1:0] x_i,
    input  wire [COUNT-1:0] y_i,
    output wire [COUNT-1:0] less_o,        // x < y, from the pairs before this clock
    output wire [COUNT-1:0] greater_o,
    output wire [COUNT-1:0] less_now_o,    // x < y, counting this clock's pair too
    output wire [COUNT-1:0] greater_now_o
);

  reg [COUNT-1:0] less_q, greater_q;

  assign less_now_o = less_q | (~greater_q & ~x_i & y_i);
  assign greater_now_o = greater_q | (~less_q & x_i & ~y_i);

  always @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      less_q <= {COUNT{1'b0}};
      greater_q <= {COUNT{1'b0}};
    end else begin
      less_q <= less_now_o & {COUNT{~clear_i}};
      greater_q <= greater_now_o & {COUNT{~clear_i}};
    end
  end

  assign less_o = less_q;
  assign greater_o = greater_q;

endmodule

`default_nettype wire
