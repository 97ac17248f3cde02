`default_nettype none
// verilator lint_off TIMESCALEMOD

// Drives a chip's UD pins so that its weights approach its inputs. While learn_i is high, UD
// follows In wherever In differs from the weight stream. Otherwise it is toggle_i, which alternates
// on every clock and so holds the weight. Learning for F frames closes the fraction
// 1 - exp(-12 F / 4096) of the gap.
module pn_center_follower #(
    parameter COUNT = 16
) (
    input  wire             learn_i,
    input  wire             toggle_i,
    input  wire [COUNT-1:0] in_i,
    input  wire [COUNT-1:0] wght_i,
    output wire [COUNT-1:0] ud_o
);

  wire [COUNT-1:0] follow = (in_i ^ wght_i) & {COUNT{learn_i}};

  assign ud_o = (follow & in_i) | (~follow & {COUNT{toggle_i}});

endmodule

`default_nettype wire
