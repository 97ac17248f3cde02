`default_nettype none

// A packaged chip and a pn_socket, of either kind, on one set of inputs. Index 1 is the plus chip.
module pn_wrappers (
    input  wire        clk_i,
    input  wire        rst_ni,
    input  wire        rw_i,
    input  wire [ 4:0] addr_i,
    input  wire [11:0] init_i,
    input  wire [15:0] in_i,
    input  wire [15:0] invert_i,  // pn_socket gets In inverted here, and must undo that
    input  wire [16:0] ud_i,
    output wire [23:0] bus_o,
    output wire [ 1:0] out_o,
    output wire [ 1:0] sum_o,
    output wire [33:0] wght_o,
    output wire [ 1:0] pulse_o
);

  genvar k;
  generate
    for (k = 0; k < 2; k = k + 1) begin : g_kind
      wire [11:0] bus = rw_i ? 12'bz : init_i;
      assign bus_o[12*k+:12] = bus;

      pn_pads #(
          .CHIP(k == 1 ? "plus" : "1995")
      ) u_pads (
          .clk_i  (clk_i),
          .rst_ni (rst_ni),
          .rw_i   (rw_i),
          .addr_i (addr_i),
          .init_io(bus),
          .in_i   (in_i),
          .ud_i   (ud_i),
          .out_o  (out_o[k]),
          .sum_o  (sum_o[k]),
          .wght_o (wght_o[17*k+:17])
      );

      pn_socket #(
          .CHIP(k == 1 ? "plus" : "1995")
      ) u_socket (
          .clk_i      (clk_i),
          .rst_ni     (rst_ni),
          .rw_i       (rw_i),
          .addr_i     (addr_i),
          .init_i     (init_i),
          .ud_i       (ud_i),
          .sources_i  (in_i ^ invert_i),
          .invert_in_i(invert_i),
          .pulse_o    (pulse_o[k])
      );
    end
  endgenerate

endmodule

`default_nettype wire
