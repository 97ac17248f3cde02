`default_nettype none
// verilator lint_off TIMESCALEMOD

// The sequencer and the register file. A `set` takes one clock, with run_o low. Its `connect` then
// runs until no task is pending. A branch takes one clock.
module para_controller #(
    parameter WIDTH    = 32,
    parameter FRACTION = 16
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire [     36:0] config_i,
    input  wire [      1:0] signals_i,
    input  wire             pending_i,
    output wire             run_o,
    output wire [      9:0] program_address_o,  // of the next clock's instruction
    output wire             halted_o,
    output wire             index_fault_o,
    // The values of the registers as they were before the instruction
    output wire [     15:0] index_o,
    output wire [WIDTH-1:0] data_o,
    input  wire             push_i,
    input  wire [WIDTH-1:0] data_i
);

  localparam [1:0] HALT = 2'd0, CONNECT = 2'd1, BRANCH = 2'd2;

  wire [1:0] opcode, condition, index_register, read_register, write_register;
  wire invert;
  wire [9:0] target;
  wire [15:0] index_limit;  // 0 if no gateway uses the index
  assign {index_limit, write_register, read_register, index_register, target, invert, condition,
          opcode} = config_i;

  reg fetched_q, run_q;
  reg [9:0] address_q;
  reg [4*WIDTH-1:0] registers_q;
  reg [15:0] index_q;
  reg [WIDTH-1:0] data_q;

  wire [WIDTH-1:0] registers[0:3];
  assign {registers[3], registers[2], registers[1], registers[0]} = registers_q;

  wire [WIDTH-1:0] value = registers[read_register];
  wire [31:0] index = {
    {(32 - WIDTH + FRACTION) {registers[index_register][WIDTH-1]}},
    registers[index_register][WIDTH-1:FRACTION]
  };
  wire [3:0] conditions = {$signed(value) > 0, signals_i, 1'b1};
  wire decoding = fetched_q & ~run_q;
  wire branching = decoding & (opcode == BRANCH);
  wire finishing = run_q & ~pending_i;

  integer n;
  always @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      fetched_q   <= 1'b0;
      run_q       <= 1'b0;
      address_q   <= 10'd0;
      registers_q <= {4 * WIDTH{1'b0}};
    end else begin
      fetched_q <= 1'b1;
      run_q     <= run_q ? pending_i : decoding & (opcode == CONNECT) & ~index_fault_o;
      address_q <= program_address_o;
      for (n = 0; n < 4; n = n + 1) begin
        if (push_i && write_register == n[1:0]) registers_q[n*WIDTH+:WIDTH] <= data_i;
      end
    end
  end

  always @(posedge clk_i) begin
    index_q <= index_o;
    if (!run_q) data_q <= value;
  end

  assign run_o = run_q;
  assign program_address_o = branching & (conditions[condition] ^ invert) ? target :
      address_q + {9'd0, branching | finishing};
  assign halted_o = decoding & (opcode == HALT);
  assign index_fault_o = decoding & (index_limit != 16'd0) & (index >= {16'd0, index_limit});
  assign index_o = run_q ? index_q : index[15:0];
  assign data_o = data_q;

endmodule

`default_nettype wire
