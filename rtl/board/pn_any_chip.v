`default_nettype none
// verilator lint_off TIMESCALEMOD

// The chip that CHIP names. They have the same pins.
module pn_any_chip #(
    parameter [63:0] CHIP = "1995",
    parameter [26:0] SEED = {27{1'b1}}
) (
    input  wire        clk_i,
    input  wire        rst_ni,
    input  wire        rw_i,       // low writes, high reads
    input  wire [ 4:0] addr_i,
    input  wire [11:0] init_i,
    output wire [11:0] init_o,
    output wire        init_oe_o,
    input  wire [15:0] in_i,
    input  wire [16:0] ud_i,       // high counts up
    output wire        out_o,
    output wire        sum_o,
    output wire [16:0] wght_o
);

  generate
    if (CHIP == "plus") begin : g_plus
      pn_plus #(.SEED(SEED)) u_chip (
          .clk_i(clk_i), .rst_ni(rst_ni), .rw_i(rw_i), .addr_i(addr_i), .init_i(init_i),
          .init_o(init_o), .init_oe_o(init_oe_o), .in_i(in_i), .ud_i(ud_i), .out_o(out_o),
          .sum_o(sum_o), .wght_o(wght_o)
      );
    end else if (CHIP == "distance") begin : g_distance
      pn_distance #(.SEED(SEED)) u_chip (
          .clk_i(clk_i), .rst_ni(rst_ni), .rw_i(rw_i), .addr_i(addr_i), .init_i(init_i),
          .init_o(init_o), .init_oe_o(init_oe_o), .in_i(in_i), .ud_i(ud_i), .out_o(out_o),
          .sum_o(sum_o), .wght_o(wght_o)
      );
    end else if (CHIP == "1995") begin : g_1995
      pn_chip #(.SEED(SEED)) u_chip (
          .clk_i(clk_i), .rst_ni(rst_ni), .rw_i(rw_i), .addr_i(addr_i), .init_i(init_i),
          .init_o(init_o), .init_oe_o(init_oe_o), .in_i(in_i), .ud_i(ud_i), .out_o(out_o),
          .sum_o(sum_o), .wght_o(wght_o)
      );
    end
  endgenerate

endmodule

`default_nettype wire
