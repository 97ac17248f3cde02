`default_nettype none
// verilator lint_off TIMESCALEMOD

// The sum of the products in use, as high ones minus low ones: from -17 to 17. It reads them on
// the last clock of a frame and holds the result for the next. The bias is always in use.
module pn_product_counter (
    input  wire               clk_i,
    input  wire               rst_ni,
    input  wire               frame_end_i,
    input  wire        [16:0] products_i,
    input  wire        [15:0] used_i,
    output wire signed [ 5:0] sum_o
);

  wire [4:0] high, terms;
  reg [4:0] high_q, terms_q;

  pn_ones_counter u_high (
      .bits_i (products_i & {1'b1, used_i}),
      .count_o(high)
  );

  pn_ones_counter u_terms (
      .bits_i ({1'b1, used_i}),
      .count_o(terms)
  );

  always @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      high_q  <= 5'd0;
      terms_q <= 5'd0;
    end else if (frame_end_i) begin
      high_q  <= high;
      terms_q <= terms;
    end
  end

  assign sum_o = {high_q, 1'b0} - {1'b0, terms_q};

endmodule

`default_nettype wire
