`default_nettype none

// claim: Each write to the distance chip's entries goes to the next index, and the entry keeps it
// bug: pn_distance_config s/index_q + 6'd1/index_q + 6'd2/
// bug: pn_distance_config s/index_q == k/index_q[4:0] == k % 32/
module proof (
    input wire        clk_i,
    input wire        write_i,
    input wire [ 4:0] addr_i,
    input wire [11:0] value_i
);

  (* anyconst *) wire [5:0] watched;
  (* hierconn *) wire [5:0] \u_dut.index_q ;
  wire [11:0] value;
  wire [33*12-1:0] entries;
  reg [5:0] index_q;
  reg [11:0] entry_q;
  reg index_known_q = 1'b0, entry_known_q = 1'b0;

  pn_distance_config u_dut (
      .clk_i, .write_i, .addr_i, .value_i, .value_o(value), .points_o(entries[0+:17*12]),
      .scales_o(entries[17*12+:16*12])
  );

  wire at_entry = addr_i == 22 && index_known_q && index_q == watched;

  always @(posedge clk_i) begin
    if (write_i && addr_i == 21) {index_known_q, index_q} <= {1'b1, value_i[5:0]};
    if (write_i && addr_i == 22) index_q <= index_q + 1;
    if (write_i && at_entry) {entry_known_q, entry_q} <= {1'b1, value_i};
  end

  always @* begin
    if (index_known_q) assert (\u_dut.index_q == index_q);
    if (entry_known_q) assert (index_known_q);
    if (entry_known_q && watched < 33) assert (entries[12*watched+:12] == entry_q);
    if (entry_known_q && at_entry) assert (value == (watched < 33 ? entry_q : 0));
  end

endmodule

`default_nettype wire
