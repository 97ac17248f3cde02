// pulsesim synth and scripts/synth.sh, as a user runs them.
#include "tb/harness/command.h"

#include <filesystem>

namespace pulsesim::test {
namespace {

class SynthCommand : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists("/usr/share/qflow/tech/osu035"))
      GTEST_SKIP() << "qflow-tech-osu035 is not installed";
  }

  Sandbox sandbox_;
};

TEST_F(SynthCommand, EnergyFollowsActivityAndFileNamesStayText) {
  sandbox_.write(
      "a; b $(c).v",
      "module top(input ck, input d, output reg q); always @(posedge ck) q <= d; endmodule");
  ASSERT_EQ(
      sandbox_.shell("cp /usr/share/qflow/tech/osu035/osu035_stdcells.lib 'my; \"cells\".lib'")
          .status,
      0);
  const std::string command = "synth --rtl 'a; b $(c).v' --liberty 'my; \"cells\".lib' ";
  const nlohmann::json plain = run_json(command + "--out 'out; x.v'", sandbox_);
  EXPECT_EQ(plain["cells"], 1);
  EXPECT_EQ(plain["flip_flops"], 1);
  EXPECT_EQ(plain["area_um2"], 384);  // DFFPOSX1 in the Liberty file
  EXPECT_FALSE(plain.contains("energy_pj_per_cycle"));
  EXPECT_THAT(sandbox_.read("out; x.v"), testing::HasSubstr("DFFPOSX1"));

  // A stream of density p toggles at the rate 2 p (1 - p), and a constant costs only the clock.
  const auto get_energy = [&](const char* density) -> double {
    return run_json(command + "--stream d=" + density, sandbox_)["energy_pj_per_cycle"];
  };
  const double idle = get_energy("0");
  EXPECT_GT(idle, 0);
  EXPECT_NEAR((get_energy("0.1") - idle) / (get_energy("0.5") - idle), 0.36, 0.01);
}

TEST_F(SynthCommand, SimulatesInitialValuesOfTheMappedNetlist) {
  sandbox_.write("ring.v",
                 "module ring(input clk, output reg [1:0] q = 1); always @(posedge clk) q <= "
                 "{q[0], q[1]}; endmodule");
  EXPECT_GT(run_json("synth --rtl ring.v", sandbox_)["switching_pj_per_cycle"], 0);
}

TEST_F(SynthCommand, ReportsEnergyPerInferenceOfANetwork) {
  sandbox_.write("net.toml",
                 "chip = \"1995\"\ninputs = [\"a\"]\noutputs = [\"x\"]\n"
                 "neuron = [{name = \"x\", from = [\"a\"], weights = [900], bias = 0}]");
  const nlohmann::json result = run_json("synth net.toml --samples 50", sandbox_);
  EXPECT_EQ(result["latency_clocks"],
            run_json("run net.toml --samples 50", sandbox_)["latency_clocks"]);
  EXPECT_GT(result["flip_flops"], 17 * 12 + 27 + 31);  // the weights and two PRBSs
  EXPECT_GT(result["switching_pj_per_cycle"], 0);
  EXPECT_DOUBLE_EQ(result["energy_pj_per_inference"], result["energy_pj_per_cycle"].get<double>() *
                                                          result["latency_clocks"].get<double>());
}

// Chips in parallel add no logic to any path, and they share one host.
TEST_F(SynthCommand, HighFanoutDoesNotSetABoardsClockRateOrEnergy) {
  const auto synthesize_board = [&](int neuron_count) {
    std::string text = "chip = \"1995\"\ninputs = [\"a\"]\noutputs = [\"n0\"]\n";
    for (int index = 0; index < neuron_count; ++index) {
      text += "[[neuron]]\nname = \"n" + std::to_string(index) +
              "\"\nfrom = [\"a\"]\nweights = [900]\n";
    }
    sandbox_.write("net.toml", text);
    return run_json("synth net.toml --samples 50", sandbox_);
  };
  const nlohmann::json one = synthesize_board(1);
  const nlohmann::json four = synthesize_board(4);
  EXPECT_GT(four["max_frequency_mhz"], one["max_frequency_mhz"].get<double>() / 2);
  EXPECT_LT(four["energy_pj_per_cycle"], 4 * one["energy_pj_per_cycle"].get<double>());
}

TEST_F(SynthCommand, RejectsInvalidUsage) {
  sandbox_.write("m.v", "module m(input a, output y); assign y = ~a; endmodule");
  expect_rejection("synth", "--rtl", sandbox_);
  expect_rejection("synth --rtl m.v --out m.v", "--rtl", sandbox_);
  expect_rejection("synth --rtl m.v --liberty m.v", "m.v:1:8", sandbox_);
  EXPECT_THAT(sandbox_.shell("YOSYS=missing-yosys pulsesim synth --rtl m.v").err,
              testing::HasSubstr("install yosys"));
}

TEST_F(SynthCommand, ScriptNamesTheErrorInADesign) {
  const std::pair<const char*, const char*> designs[] = {
      {"reg held; always @* if (a) held = b; assign y = held;", "latch"},
      {"wire back = a & y; assign y = b ^ back;", "loop"},
      {"wire loose; assign y = a & loose;", "has no driver"},
      {"assign y = a & b; assign y = a | b;", "driver"},
      {"assign hidden = a; assign y = hidden;", "implicitly declared"}};
  for (const auto& [body, cause] : designs) {
    sandbox_.write("bad.v",
                   std::string("module bad(input a, b, output y);\n") + body + "\nendmodule\n");
    const CommandResult result =
        sandbox_.shell("BUILD=$PWD PULSESIM=pulsesim \"$SOURCE\"/scripts/synth.sh bad.v bad");
    EXPECT_EQ(result.status, 1) << body;
    EXPECT_THAT(result.err, testing::HasSubstr(cause)) << body;
  }
}

}  // namespace
}  // namespace pulsesim::test
