`default_nettype none
// verilator lint_off TIMESCALEMOD

// The 17 weights with their encoders and their port. Addresses 0 to 15 are the input weights and
// 16 is the bias; the others select nothing and read 0.
module pn_weight_bank #(
    parameter [0:0] STRICT = 1'b0  // see pn_serial_encoder
) (
    input  wire        clk_i,
    input  wire        rst_ni,
    input  wire        frame_end_i,
    input  wire        write_i,
    input  wire [ 4:0] addr_i,
    input  wire [11:0] value_i,
    input  wire [16:0] up_i,
    input  wire [16:0] random_i,
    output wire [11:0] value_o,      // the addressed weight, not registered
    output wire [16:0] pulses_o
);

  wire [16:0] select, bits;
  wire [16:0] load = write_i ? select : 17'd0;
  wire [11:0] weight[0:16];

  pn_address_decoder u_decoder (
      .addr_i  (addr_i),
      .select_o(select)
  );

  genvar k;
  generate
    for (k = 0; k < 17; k = k + 1) begin : g_weight
      pn_weight u_weight (
          .clk_i      (clk_i),
          .frame_end_i(frame_end_i),
          .load_i     (load[k]),
          .value_i    (value_i),
          .up_i       (up_i[k]),
          .weight_o   (weight[k]),
          .bit_o      (bits[k])
      );
    end
  endgenerate

  pn_serial_encoder #(
      .COUNT (17),
      .STRICT(STRICT)
  ) u_encoders (
      .clk_i      (clk_i),
      .rst_ni     (rst_ni),
      .frame_end_i(frame_end_i),
      .value_i    (bits),
      .random_i   (random_i),
      .pulse_o    (pulses_o)
  );

  assign value_o = addr_i < 5'd17 ? weight[addr_i] : 12'd0;

endmodule

`default_nettype wire
