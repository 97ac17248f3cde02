`default_nettype none

// A host and one 1995 neuron. Weight j is 255 j - 2048, and the even inputs are inverted.
module pn_hosted (
    input  wire        clk_i,
    input  wire        rst_ni,
    input  wire [15:0] sources_i,
    output wire        chips_rst_no,
    output wire        write_o,
    output wire [ 5:0] word_o,
    output wire        odd_o,
    output wire        sample_o,
    output wire        pulse_o
);

  pn_host #(
      .WARM_UP(3)
  ) u_host (
      .clk_i       (clk_i),
      .rst_ni      (rst_ni),
      .chips_rst_no(chips_rst_no),
      .write_o     (write_o),
      .word_o      (word_o),
      .odd_o       (odd_o),
      .sample_o    (sample_o)
  );

  pn_neuron #(
      .INVERT_IN(16'h5555),
      .WRITES({
        20'h00_800, 20'h01_8ff, 20'h02_9fe, 20'h03_afd, 20'h04_bfc, 20'h05_cfb,
        20'h06_dfa, 20'h07_ef9, 20'h08_ff8, 20'h09_0f7, 20'h0a_1f6, 20'h0b_2f5,
        20'h0c_3f4, 20'h0d_4f3, 20'h0e_5f2, 20'h0f_6f1, 20'h10_7f0
      }),
      .NEGATIVE(17'h001ff)
  ) u_neuron (
      .clk_i    (clk_i),
      .rst_ni   (chips_rst_no),
      .write_i  (write_o),
      .word_i   (word_o),
      .odd_i    (odd_o),
      .sources_i(sources_i),
      .pulse_o  (pulse_o)
  );

endmodule

`default_nettype wire
