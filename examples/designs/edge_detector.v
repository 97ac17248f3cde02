`default_nettype none

// Roberts's cross operator on a 2 x 2 window of pixels (Alaghi, Li and Hayes, 2013):
// gradient = (|nw - se| + |ne - sw|) / 2. The XOR of two streams from one source is their absolute
// difference, and a multiplexer with an independent select of density 1/2 averages.
module edge_detector (
    input  wire nw,
    input  wire ne,
    input  wire sw,
    input  wire se,
    input  wire select,
    output wire gradient
);

  assign gradient = select ? nw ^ se : ne ^ sw;

endmodule

`default_nettype wire
