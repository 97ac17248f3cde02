`default_nettype none
// verilator lint_off TIMESCALEMOD

// Shares one memory port between gateways, by a daisy chain: the lowest number has priority.
module para_arbiter #(
    parameter WIDTH = 32,
    parameter COUNT = 3
) (
    input  wire [      COUNT-1:0] request_i,
    input  wire [      COUNT-1:0] write_i,
    input  wire [   COUNT*16-1:0] address_i,
    input  wire [COUNT*WIDTH-1:0] data_i,
    output wire [      COUNT-1:0] grant_o,
    output wire                   write_o,
    output reg  [           15:0] address_o,
    output reg  [      WIDTH-1:0] data_o
);

  assign grant_o = request_i & -request_i;
  assign write_o = |(grant_o & write_i);

  integer n;
  always @* begin
    address_o = 16'd0;
    data_o = {WIDTH{1'b0}};
    for (n = 0; n < COUNT; n = n + 1) begin
      address_o = address_o | ({16{grant_o[n]}} & address_i[n*16+:16]);
      data_o = data_o | ({WIDTH{grant_o[n]}} & data_i[n*WIDTH+:WIDTH]);
    end
  end

endmodule

`default_nettype wire
