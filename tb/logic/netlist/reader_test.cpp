// The netlist reader: what it keeps of a design, and what it rejects.
#include "tb/logic/netlist/fixture.h"

namespace pulsesim::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

TEST(NetlistReader, SortsGatesAndReadsPortsAndInitialValues) {
  const logic::Netlist netlist = logic::parse_netlist(R"({"modules": {
    "other": {"attributes": {}, "ports": {"p": {"direction": "inout", "bits": [2]}}},
    "m": {"attributes": {"top": "1"},
      "ports": {"y": {"direction": "output", "bits": [5, "1"], "signed": 1},
                "c": {"direction": "input", "bits": [2]}},
      "cells": {"a": {"type": "$_NOT_", "connections": {"A": [4], "Y": [5]}},
                "b": {"type": "$_NOT_", "connections": {"A": [3], "Y": [4]}},
                "f": {"type": "$_DFF_P_", "connections": {"C": [2], "D": [4], "Q": [3]}}},
      "netnames": {"q": {"hide_name": 0, "bits": [3, "0"], "offset": 2,
                         "attributes": {"init": "x1"}}}}}})");
  EXPECT_THAT(netlist.port_order, ElementsAre("y", "c"));
  EXPECT_THAT(netlist.outputs.at("y"), ElementsAre(5, 1));
  EXPECT_THAT(netlist.signed_ports, ElementsAre("y"));
  EXPECT_EQ(netlist.lowest_bits.at("q"), 2);
  EXPECT_EQ(netlist.clock, "c");
  ASSERT_EQ(netlist.gates.size(), 2U);
  EXPECT_EQ(netlist.gates[0].name, "b");
  EXPECT_TRUE(netlist.flops.at(0).initial_value);
  EXPECT_THROW(std::ignore = logic::parse_netlist(R"({"modules": {}})"), InputError);
}

TEST_F(FrontEnd, RejectsInexactDesignsWithSignalAndLine) {
  const std::pair<std::string, std::string> cases[] = {
      {"always @(negedge clk) q <= a;", "dut.sv:3: register 'q' is clocked on a falling edge"},
      {"wire gated = clk & b;\nalways @(posedge gated) q <= a;",
       "dut.sv:4: register 'q' is clocked by 'gated'"},
      {"always @* if (a) q = b;", "dut.sv:3: 'q' is a latch"},
      {"wire w = a & q;\nalways @* q = w ^ b;", "dut.sv:2: 'q' is part of a combinational loop"},
      {"always @* q = a ? b : 1'bz;", "dut.sv:3: 'q' has a tri-state driver"},
      {"always @(posedge clk) q <= a & clk;", "dut.sv:1: clock 'clk' is also used as data"},
      {"always @(posedge clk) q <= a;\nalways @(posedge clk) q <= b;",
       "'q' has more than one driver"},
      {"reg r;\nalways @(posedge b) r <= a;\nalways @(posedge clk) q <= r;", "only one clock"},
      {"wire clear = q & a;\nalways @(posedge clk, posedge clear) if (clear) q <= 0; else q <= b;",
       "dut.sv:3: 'clear' is part of a loop through an asynchronous reset"},
      {"always @(posedge clk, posedge a, posedge b) if (a) q <= 0; else if (b) q <= 1; else q <= "
       "!q;",
       "dut.sv:3: register 'q' has both an asynchronous set and a reset"},
      {"assign = ;", "dut.sv:3: syntax error"},
      {"absent u ();", "Module `absent'"},
  };
  for (const auto& [body, message] : cases) {
    EXPECT_THAT(get_rejection("module m (input clk, a, b, output y);\nreg q; assign y = q;\n" +
                              body + "\nendmodule\n"),
                HasSubstr(message));
  }
  EXPECT_THAT(get_rejection("module m (input a,\ninout p, output y); assign y = p; endmodule"),
              StartsWith("dut.sv:2: port 'p' is an inout"));
}

TEST_F(FrontEnd, LocatesRegisterInsideInstance) {
  EXPECT_THAT(get_rejection(R"(module m (input c, a, output y);
    inner u (c, a, y);
  endmodule
  module inner (input c, a, output reg q);
    always @(negedge c) q <= a;
  endmodule)"),
              StartsWith("dut.sv:5: register 'u.q'"));
}

TEST_F(FrontEnd, StartsRegistersAtInitialValueOrZero) {
  // A synthesizer may tie `sticky` to 1, because its initial value is a don't-care.
  const logic::Design design = load_text(R"(module m (input clk, output [7:0] y);
    reg sticky; reg [2:0] count = 5; reg [3:0] memory [0:1];
    initial memory[1] = 9;
    always @(posedge clk) begin sticky <= 1; count <= count + 1; memory[0] <= 3; end
    assign y = {sticky, count, memory[count[0]]};
  endmodule)");
  EXPECT_THAT(simulate_netlist(design.netlist, {{}, {}, {}}), ElementsAre(0x59, 0xe3, 0xf9));
}

TEST_F(FrontEnd, ReadsUndefinedResultsAsZero) {
  const logic::Design design = load_text(R"(module m (input [2:0] a, output [4:0] y);
    wire [4:0] ones = 31;
    assign y = {a[0] ? 1'bx : 1'b1, ones[a], 3'd7 / a};
  endmodule)");
  EXPECT_THAT(simulate_netlist(design.netlist, {{{"a", 0}}, {{"a", 3}}, {{"a", 6}}}),
              ElementsAre(0b11000, 0b01010, 0b10001));
}

TEST_F(FrontEnd, AppliesResetThatIsAssertedOnlyAfterClockEdge) {
  // At the first edge `armed` rises while `a` is still high, which clears y.
  const logic::Design design = load_text(R"(module m (input clk, a, output reg y = 1);
    reg armed; wire clear = armed & a;
    always @(posedge clk) armed <= 1;
    always @(posedge clk, posedge clear) if (clear) y <= 0; else y <= 1;
  endmodule)");
  EXPECT_THAT(simulate_netlist(design.netlist, {{{"a", 1}}, {{"a", 0}}, {}, {{"a", 1}}}),
              ElementsAre(1, 0, 1, 0));
}

TEST_F(FrontEnd, LoadsSeedAsynchronously) {
  const logic::Design design = load_text(R"(module m (input clk, rst, input [3:0] seed,
      output reg [3:0] y);
    always @(posedge clk, posedge rst) if (rst) y <= seed; else y <= y + 1;
  endmodule)");
  EXPECT_THAT(simulate_netlist(design.netlist,
                               {{{"rst", 1}, {"seed", 7}}, {{"seed", 2}}, {{"rst", 0}}, {}}),
              ElementsAre(7, 7, 2, 3));
}

}  // namespace
}  // namespace pulsesim::test
