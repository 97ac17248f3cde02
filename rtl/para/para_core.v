`default_nettype none
// verilator lint_off TIMESCALEMOD

// PARA, the data-flow processor of section 7.5 of the RBF thesis: tasks joined by a crossbar, which
// each very long instruction word rewires. docs/para.md describes the instruction word.
//
// The program store, the two data memories and the function ROM are outside. Each is synchronous:
// its data follows the address by one clock, and the ROM holds its data while rom_read_o is low.
//
// Tasks and sources: 0-2 wt1-3, 3-4 vc1-2, 5 input, 6 mul, 7 add, 8 logic, 9 ftn, 10 acu, 11 cmp,
//   12 the register file. Task 13 is the output; sources 13 and 14 are the constants.
// Destinations: 0-4 the gateways, 5-10 A and B of mul, add and logic, 11 ftn, 12 acu, 13 cmp,
//   14 the register file, 15 the output.
module para_core #(
    parameter WIDTH    = 32,  // 12 to 32
    parameter FRACTION = 16   // 6 to WIDTH - 2
) (
    input  wire                 clk_i,
    input  wire                 rst_ni,
    output wire [          9:0] program_address_o,
    input  wire [2*WIDTH+591:0] instruction_i,
    input  wire [          1:0] signals_i,          // for branches
    // Data memories: the weights' in the low half of each port, the vectors' in the high half
    output wire [          1:0] memory_write_o,
    output wire [         31:0] memory_address_o,
    output wire [  2*WIDTH-1:0] memory_data_o,
    input  wire [  2*WIDTH-1:0] memory_data_i,
    output wire                 rom_read_o,
    output wire [         12:0] rom_address_o,
    input  wire [  2*WIDTH-1:0] rom_data_i,
    // The external bus: a word moves on a clock when valid and ready are both high
    input  wire                 input_valid_i,
    input  wire [    WIDTH-1:0] input_data_i,
    output wire                 input_ready_o,
    output wire                 output_valid_o,
    output wire [    WIDTH-1:0] output_data_o,
    input  wire                 output_ready_i,
    // Status. After a halt, a deadlock or an index fault, only a reset restarts the core.
    output wire                 halted_o,
    output wire                 deadlock_o,
    output wire                 index_fault_o,
    output wire [         13:0] busy_o,             // by task: it operates on this clock
    output wire [         13:0] unfinished_o,       // by task: it has not reached its count
    output wire [         15:0] occupied_o          // by destination: it holds a word
);

  localparam [3:0] NO_SOURCE = 4'd15;

  wire [36:0] controller_config;
  wire [23:0] operations_config;
  wire [15:0] input_count;
  wire [16*4-1:0] select;
  wire [15:0] finite;  // by destination: its stream ends, so it must be used up
  wire [5*87-1:0] gateway_configs;
  wire [2*WIDTH-1:0] constants;
  assign {constants, gateway_configs, finite, select, input_count, operations_config,
          controller_config} = instruction_i;

  wire run;
  wire [15:0] index;
  wire [11:0] source_valid, source_ready;
  wire [15*WIDTH-1:0] source_data;
  wire [15:0] ready, push;
  wire [16*WIDTH-1:0] data;
  wire [13:0] busy;
  wire pending = |unfinished_o | (|(occupied_o & finite));

  para_controller #(
      .WIDTH   (WIDTH),
      .FRACTION(FRACTION)
  ) u_controller (
      .clk_i            (clk_i),
      .rst_ni           (rst_ni),
      .config_i         (controller_config),
      .signals_i        (signals_i),
      .pending_i        (pending),
      .run_o            (run),
      .program_address_o(program_address_o),
      .halted_o         (halted_o),
      .index_fault_o    (index_fault_o),
      .index_o          (index),
      .data_o           (source_data[12*WIDTH+:WIDTH]),
      .push_i           (push[14]),
      .data_i           (data[14*WIDTH+:WIDTH])
  );

  para_crossbar #(
      .WIDTH(WIDTH)
  ) u_crossbar (
      .run_i         (run),
      .select_i      (select),
      .source_valid_i(source_valid),
      .source_data_i (source_data),
      .source_ready_o(source_ready),
      .ready_i       (ready),
      .push_o        (push),
      .data_o        (data)
  );

  wire [4:0] write, request, reading;
  wire [5*16-1:0] address;

  genvar n;
  generate
    for (n = 0; n < 5; n = n + 1) begin : g_gateway
      assign write[n] = select[4*n+:4] != NO_SOURCE;
      para_gateway #(
          .WIDTH(WIDTH)
      ) u_gateway (
          .clk_i       (clk_i),
          .run_i       (run),
          .config_i    (gateway_configs[87*n+:87]),
          .index_i     (index),
          .write_i     (write[n]),
          .push_i      (push[n]),
          .data_i      (data[n*WIDTH+:WIDTH]),
          .ready_o     (ready[n]),
          .valid_o     (source_valid[n]),
          .data_o      (source_data[n*WIDTH+:WIDTH]),
          .ready_i     (source_ready[n]),
          .request_o   (request[n]),
          .address_o   (address[16*n+:16]),
          .grant_i     (busy[n]),
          .read_data_i (memory_data_i[(n/3)*WIDTH+:WIDTH]),
          .occupied_o  (occupied_o[n]),
          .unfinished_o(unfinished_o[n]),
          .reading_o   (reading[n])
      );
    end
    for (n = 0; n < 2; n = n + 1) begin : g_memory
      localparam FIRST = 3 * n, COUNT = 3 - n;
      para_arbiter #(
          .WIDTH(WIDTH),
          .COUNT(COUNT)
      ) u_arbiter (
          .request_i(request[FIRST+:COUNT]),
          .write_i  (write[FIRST+:COUNT]),
          .address_i(address[16*FIRST+:16*COUNT]),
          .data_i   (source_data[FIRST*WIDTH+:COUNT*WIDTH]),
          .grant_o  (busy[FIRST+:COUNT]),
          .write_o  (memory_write_o[n]),
          .address_o(memory_address_o[16*n+:16]),
          .data_o   (memory_data_o[n*WIDTH+:WIDTH])
      );
    end
  endgenerate

  para_operations #(
      .WIDTH   (WIDTH),
      .FRACTION(FRACTION)
  ) u_operations (
      .clk_i        (clk_i),
      .run_i        (run),
      .config_i     (operations_config),
      .push_i       (push[13:5]),
      .data_i       (data[5*WIDTH+:9*WIDTH]),
      .ready_o      (ready[13:5]),
      .valid_o      (source_valid[11:6]),
      .data_o       (source_data[6*WIDTH+:6*WIDTH]),
      .ready_i      (source_ready[11:6]),
      .rom_read_o   (rom_read_o),
      .rom_address_o(rom_address_o),
      .rom_data_i   (rom_data_i),
      .occupied_o   (occupied_o[13:5]),
      .busy_o       (busy[11:6])
  );

  wire output_latch_ready;

  para_fifo #(
      .WIDTH(WIDTH)
  ) u_output (
      .clk_i  (clk_i),
      .run_i  (run),
      .push_i (push[15]),
      .data_i (data[15*WIDTH+:WIDTH]),
      .ready_o(output_latch_ready),
      .pop_i  (busy[13]),
      .valid_o(occupied_o[15]),
      .data_o (output_data_o)
  );

  // The register file and the output take one word of an endless stream, and all of a finite one.
  reg [1:0] received_q;
  reg [15:0] input_count_q;
  wire [1:0] takes_one = {select[63:60] != NO_SOURCE, select[59:56] != NO_SOURCE} & ~finite[15:14];

  always @(posedge clk_i) begin
    received_q <= run ? received_q | push[15:14] : 2'b00;
    input_count_q <= run ? input_count_q - {15'd0, busy[5]} : input_count;
  end

  assign ready[15:14] = {output_latch_ready, 1'b1} & ~(takes_one & received_q);
  assign occupied_o[14] = 1'b0;
  assign unfinished_o[13:5] = {
    (takes_one & ~received_q) | {occupied_o[15], 1'b0}, 6'd0, input_count_q != 16'd0
  };
  assign source_valid[5] = unfinished_o[5] & input_valid_i;
  assign source_data[5*WIDTH+:WIDTH] = input_data_i;
  assign source_data[13*WIDTH+:2*WIDTH] = constants;
  assign input_ready_o = unfinished_o[5] & source_ready[5];
  assign output_valid_o = run & occupied_o[15];
  assign busy[5] = input_valid_i & input_ready_o;
  assign busy[13:12] = {output_valid_o & output_ready_i, push[14]};
  assign busy_o = run ? busy : 14'd0;

  // Nothing moves and nothing waits for the outside, so no later clock can differ.
  assign deadlock_o = run & pending &
      ~(|busy | (|push) | (|reading) | rom_read_o | input_ready_o | output_valid_o);

endmodule

`default_nettype wire
