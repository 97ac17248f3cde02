`default_nettype none
// verilator lint_off TIMESCALEMOD

// Streams one variable from or to a memory. Two nested counters run down to 0 and step the address.
module para_gateway #(
    parameter WIDTH = 32
) (
    input  wire             clk_i,
    input  wire             run_i,        // low loads the counters
    input  wire [     86:0] config_i,
    input  wire [     15:0] index_i,
    input  wire             write_i,
    // Crossbar
    input  wire             push_i,
    input  wire [WIDTH-1:0] data_i,
    output wire             ready_o,
    output wire             valid_o,
    output wire [WIDTH-1:0] data_o,       // also the word to write
    input  wire             ready_i,
    // Memory; read_data_i follows grant_i by one clock
    output wire             request_o,
    output wire [     15:0] address_o,
    input  wire             grant_i,
    input  wire [WIDTH-1:0] read_data_i,
    // Status
    output wire             occupied_o,
    output wire             unfinished_o,
    output wire             reading_o
);

  wire enable, reload, use_index;
  wire [3:0] index_shift;
  wire [15:0] base, inner_last, inner_stride, outer_last, outer_stride;
  assign {outer_stride, outer_last, inner_stride, inner_last, base, index_shift, use_index, reload,
          enable} = config_i;

  reg counting_q, reading_q;
  reg [15:0] inner_q, outer_q, address_q, row_q;

  wire [15:0] start = base + (use_index ? index_i << index_shift : 16'd0);
  wire row_end = inner_q == 16'd0;
  wire restart = ~run_i | (row_end & (outer_q == 16'd0));
  wire [15:0] next_row = restart ? start : row_q + outer_stride;

  always @(posedge clk_i) begin
    reading_q <= grant_i & ~write_i;
    if (!run_i || grant_i) begin
      if (restart) counting_q <= run_i ? reload : enable;
      if (restart || row_end) begin
        inner_q   <= inner_last;
        outer_q   <= restart ? outer_last : outer_q - 16'd1;
        row_q     <= next_row;
        address_q <= next_row;
      end else begin
        inner_q   <= inner_q - 16'd1;
        address_q <= address_q + inner_stride;
      end
    end
  end

  wire pop = write_i ? grant_i : valid_o & ready_i;

  para_fifo #(
      .WIDTH(WIDTH)
  ) u_fifo (
      .clk_i  (clk_i),
      .run_i  (run_i),
      .push_i (push_i | reading_q),
      .data_i (write_i ? data_i : read_data_i),
      .ready_o(ready_o),
      .pop_i  (pop),
      .valid_o(occupied_o),
      .data_o (data_o)
  );

  // A read starts only if the latch will have room for it.
  wire has_room = (valid_o & ready_i) | (ready_o & ~(occupied_o & reading_q));

  assign valid_o = occupied_o & ~write_i;
  assign request_o = run_i & counting_q & (write_i ? occupied_o : has_room);
  assign address_o = address_q;
  assign unfinished_o = ~reload & (counting_q | reading_q | valid_o);
  assign reading_o = reading_q;

endmodule

`default_nettype wire
