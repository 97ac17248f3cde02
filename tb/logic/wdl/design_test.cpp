// pulsesim wdl on a user's design.
#include "tb/harness/command.h"
#include "tb/logic/trace/vcd.h"

namespace pulsesim::test {
namespace {

// Some port names are also variables of the generated testbench.
constexpr const char* kCounterDesign = R"(
module stage(input ck, input clear, input [3:0] d, output reg [3:0] q = 5);
  always @(posedge ck or posedge clear) if (clear) q <= 0; else q <= d;
endmodule
module counter #(parameter STEP = 1) (input ck, input clear, input period, output [5:2] steps, output odd);
  wire [3:0] next = steps + (period ? STEP : 0);
  stage u(ck, clear, next, steps);
  assign odd = steps[2] & period;
endmodule)";

constexpr const char* kCounterStimulus = R"(Input ck, clear, period; Output steps, odd, next;
main() {
  Simulate; Expect(steps, 5); Expect(odd, 0);
  period = 1; Simulate; Expect(odd, 1); Expect(next, 8); Expect(steps, 5);
  clkPulse(ck); Expect(steps, 8); Expect(steps(5), 1);
  clear = 1; Simulate; clear = 0; Simulate; Expect(steps, 0);  // a reset pulse with no clock edge
  period = 0; ck = 1; Simulate; Expect(steps, 0);              // the edge samples the new input
  period = 1; Simulate; ck = 0; Simulate; Expect(steps, 0);
  clkPulse(ck); Expect(steps, 3);
})";

class WdlDesign : public testing::Test {
 protected:
  WdlDesign() {
    sandbox_.write("my counter.v", kCounterDesign);
    sandbox_.write("t.wdl", kCounterStimulus);
  }

  Sandbox sandbox_;
  std::string command_ = "wdl t.wdl --rtl 'my counter.v' -G STEP=3";
};

TEST_F(WdlDesign, MeetsExpectationsAndAgreesWithIcarus) {
  const nlohmann::json result =
      run_json(command_ + " --testbench tb.v --vcd w.vcd --inner", sandbox_);
  EXPECT_EQ(result["engine"], "lanes");
  EXPECT_EQ(result["expectations"], 11);
  const CommandResult icarus =
      sandbox_.shell("iverilog -s testbench -o tb tb.v 'my counter.v' && vvp -n tb");
  EXPECT_THAT(icarus.out, testing::HasSubstr("11 steps, 0 mismatches, no X after 0 ns"))
      << icarus.err;

  const Vcd vcd(sandbox_.read("w.vcd"));
  EXPECT_EQ(vcd.signals.at("counter.steps"), (History{{0, 5}, {100, 8}, {200, 0}, {450, 3}}));
  EXPECT_EQ(vcd.signals.at("counter.rtl.u.q"), vcd.signals.at("counter.steps"));
  EXPECT_EQ(run_json(command_ + " --engine systemc", sandbox_)["expectations"], 11);
}

TEST_F(WdlDesign, RejectsConflictingOptions) {
  expect_rejection(command_ + " --part neur", "excludes", sandbox_);
  expect_rejection(command_ + " --engine verilator", "lanes or systemc", sandbox_);
  expect_rejection(command_ + " --testbench 'my counter.v'", "--rtl", sandbox_);
}

}  // namespace
}  // namespace pulsesim::test
