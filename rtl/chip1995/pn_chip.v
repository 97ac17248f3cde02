`default_nettype none
// verilator lint_off TIMESCALEMOD

// The stochastic pulse-rate neuron of Glover (1995): 16 inputs and a bias.
module pn_chip #(
    parameter [26:0] SEED = {27{1'b1}}  // the PRBS after reset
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
    output wire        out_o,      // inverted; one pulse every 80 clocks
    output wire        sum_o,
    output wire [16:0] wght_o
);

  wire [11:0] weight;
  wire [ 3:0] phase;
  wire        frame_end;
  wire [16:0] random, products;
  wire [17:2] fraction;
  wire [17:1] select;
  reg  [11:0] read_q;

  pn_synapses #(
      .SEED(SEED)
  ) u_synapses (
      .clk_i      (clk_i),
      .rst_ni     (rst_ni),
      .write_i    (~rw_i),
      .addr_i     (addr_i),
      .value_i    (init_i),
      .in_i       (in_i),
      .ud_i       (ud_i),
      .value_o    (weight),
      .phase_o    (phase),
      .frame_end_o(frame_end),
      .random_o   (random),
      .weights_o  (wght_o),
      .products_o (products)
  );

  pn_constant_encoders u_constants (
      .clk_i      (clk_i),
      .rst_ni     (rst_ni),
      .phase_i    (phase),
      .frame_end_i(frame_end),
      .random_i   (random[16:1]),
      .fraction_o (fraction)
  );

  pn_ladder u_ladder (
      .fraction_i(fraction),
      .select_o  (select)
  );

  pn_summer u_summer (
      .terms_i (products),
      .select_i(select),
      .sum_o   (sum_o)
  );

  // The sum must not be registered: the match with silicon depends on it.
  pn_sigmoid u_sigmoid (
      .clk_i   (clk_i),
      .rst_ni  (rst_ni),
      .random_i(random[0]),
      .sum_i   (sum_o),
      .out_o   (out_o)
  );

  always @(posedge clk_i) read_q <= weight;

  assign init_o = read_q;
  assign init_oe_o = rw_i;

endmodule

`default_nettype wire
