`default_nettype none

// claim: A table point keeps what was last written to it, and reads back, whatever else is written
// bug: pn_plus_config s/index_q == k/index_q[3:0] == k % 16/
module proof (
    input wire        clk_i,
    input wire        write_i,
    input wire [ 4:0] addr_i,
    input wire [11:0] value_i
);

  (* anyconst *) wire [4:0] watched;
  (* hierconn *) wire [4:0] \u_dut.index_q ;
  wire [11:0] value;
  wire [17*12-1:0] points;
  reg [4:0] index_q;
  reg [11:0] point_q;
  reg index_known_q = 1'b0, point_known_q = 1'b0;

  pn_plus_config u_dut (.clk_i, .write_i, .addr_i, .value_i, .value_o(value), .points_o(points));

  wire at_point = addr_i == 22 && index_known_q && index_q == watched;

  always @(posedge clk_i) begin
    if (write_i && addr_i == 21) {index_known_q, index_q} <= {1'b1, value_i[4:0]};
    if (write_i && at_point) {point_known_q, point_q} <= {1'b1, value_i};
  end

  always @* begin
    if (index_known_q) assert (\u_dut.index_q == index_q);
    if (point_known_q) assert (index_known_q);
    if (point_known_q && watched < 17) assert (points[12*watched+:12] == point_q);
    if (point_known_q && at_point) assert (value == (watched < 17 ? point_q : 0));
  end

endmodule

`default_nettype wire
