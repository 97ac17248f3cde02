`default_nettype none

// Rules for Yosys's techmap, which tries them in the order of their names.
// Yosys dictates the names and parameters of a rule.
// verilator lint_off WIDTH
// verilator lint_off UNUSEDPARAM
// verilator lint_off DECLFILENAME
// verilator lint_off MULTITOP

// In software the fewest gates win, not the shortest path.
(* techmap_celltype = "$lcu" *)
module _80_ripple_carry #(
    parameter WIDTH = 2
) (
    input  wire [WIDTH-1:0] P,
    input  wire [WIDTH-1:0] G,
    input  wire             CI,
    output wire [WIDTH-1:0] CO
);

  genvar k;
  generate
    for (k = 0; k < WIDTH; k = k + 1) begin : g_bit
      wire carry;
      if (k == 0) assign carry = G[k] | (P[k] & CI);
      else assign carry = G[k] | (P[k] & g_bit[k-1].carry);
      assign CO[k] = carry;
    end
  endgenerate

endmodule

// Division by zero gives x, and x is 0.
(* techmap_celltype = "$__checked_div $__checked_mod" *)
module _80_checked_division #(
    parameter A_SIGNED = 0,
    parameter B_SIGNED = 0,
    parameter A_WIDTH = 1,
    parameter B_WIDTH = 1,
    parameter Y_WIDTH = 1,
    parameter _TECHMAP_CELLTYPE_ = ""
) (
    input  wire [A_WIDTH-1:0] A,
    input  wire [B_WIDTH-1:0] B,
    output wire [Y_WIDTH-1:0] Y
);

  localparam IS_DIVISION = _TECHMAP_CELLTYPE_ == "$__checked_div";

  wire [Y_WIDTH-1:0] result;
  generate
    if (A_SIGNED && IS_DIVISION) assign result = $signed(A) / $signed(B);
    else if (A_SIGNED) assign result = $signed(A) % $signed(B);
    else if (IS_DIVISION) assign result = A / B;
    else assign result = A % B;
  endgenerate
  assign Y = result & {Y_WIDTH{|B}};

endmodule

`default_nettype wire
