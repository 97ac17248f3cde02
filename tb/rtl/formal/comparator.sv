`default_nettype none

// claim: The comparator agrees with < and > for all pairs of 12-bit numbers, frame after frame
// bug: pn_comparator s/~greater_q & ~x_i/~x_i/
// bug: pn_comparator s/greater_now_o & {COUNT{~clear_i}}/greater_now_o/
module proof (
    input wire clk_i,
    input wire x_i,
    input wire y_i
);

  wire rst_n, last, less, greater;
  wire [6:0] phase;
  reg [10:0] x_q, y_q;

  frame_clock u_clock (clk_i, rst_n, phase, last);

  pn_comparator u_dut (
      .clk_i, .rst_ni(rst_n), .clear_i(last), .x_i, .y_i, .less_now_o(less), .greater_now_o(greater)
  );

  wire [11:0] x = {x_q, x_i}, y = {y_q, y_i};

  always @(posedge clk_i) {x_q, y_q} <= {x[10:0], y[10:0]};

  always @* if (last) assert (less == (x < y) && greater == (x > y));

endmodule

`default_nettype wire
