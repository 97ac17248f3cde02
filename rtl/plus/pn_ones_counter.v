`default_nettype none
// verilator lint_off TIMESCALEMOD

// The number of ones among 17 bits, as a tree of full adders.
module pn_ones_counter (
    input  wire [16:0] bits_i,
    output wire [ 4:0] count_o
);

  wire [1:0] of3[0:3];
  wire [2:0] of7[0:1];

  genvar k;
  generate
    for (k = 0; k < 4; k = k + 1) begin : g_three
      assign of3[k] = {1'b0, bits_i[3*k]} + {1'b0, bits_i[3*k+1]} + {1'b0, bits_i[3*k+2]};
    end
    for (k = 0; k < 2; k = k + 1) begin : g_seven
      assign of7[k] = {1'b0, of3[2*k]} + {1'b0, of3[2*k+1]} + {2'd0, bits_i[12+k]};
    end
  endgenerate

  wire [3:0] of15 = {1'b0, of7[0]} + {1'b0, of7[1]} + {3'd0, bits_i[14]};

  assign count_o = {1'b0, of15} + {4'd0, bits_i[15]} + {4'd0, bits_i[16]};

endmodule

`default_nettype wire
