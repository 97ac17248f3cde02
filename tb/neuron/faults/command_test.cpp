// pulsesim faults, as a user runs it.
#include "tb/harness/command.h"

namespace pulsesim::test {
namespace {

TEST(FaultsCommand, TheTestProgramDetects99PercentOnBothChips) {
  for (const std::string chip : {"1995", "plus"}) {
    const nlohmann::json result = run_json("faults --run-length 4 --chip " + chip);
    const std::size_t faults = result["faults"], detected = result["detected"];
    EXPECT_GE(100 * detected, 99 * faults) << chip;
    EXPECT_EQ(result["escapes"].size(), faults - detected) << chip;
    EXPECT_EQ(result["bench"]["routines"].size(), 11U) << chip;
    std::size_t in_blocks = 0;
    for (const nlohmann::json& block : result["blocks"])
      in_blocks += block["faults"].get<std::size_t>();
    EXPECT_EQ(in_blocks, faults) << chip;
  }
}

TEST(FaultsCommand, OneClockDetectsSomeOfSixFaultsOfAndGate) {
  const nlohmann::json result = run_json("faults --part pn_unipolar_multiplier");
  EXPECT_EQ(result["faults"], 6);
  EXPECT_EQ(result["detected"], 6);

  const nlohmann::json short_test = run_json("faults --part pn_unipolar_multiplier --clocks 1");
  EXPECT_THAT(short_test["detected"].get<int>(), testing::AnyOf(1, 2, 3));
  EXPECT_EQ(short_test["untestable"], 0);
  EXPECT_THAT(Sandbox().shell("pulsesim faults --part pn_unipolar_multiplier --clocks 1").out,
              testing::HasSubstr(" stuck at "));
}

TEST(FaultsCommand, AcceptsThesisNamesAndIsIndependentOfThreadCount) {
  nlohmann::json one = run_json("faults --part gaus1 --clocks 5000 --threads 1");
  nlohmann::json two = run_json("faults --part pn_sigmoid --clocks 5000 --threads 2");
  one["seconds"] = two["seconds"];
  EXPECT_EQ(one, two);
}

// The first neuron is nearly always high and the second nearly always low. A tie goes to the
// second.
constexpr const char* kDecided = R"(chip = "plus"
inputs = ["a"]
outputs = ["low", "high"]
[[neuron]]
name = "high"
from = ["a"]
weights = [2047]
bias = 2047
window = 4
[[neuron]]
name = "low"
from = ["a"]
weights = [-2048]
bias = -2048
window = 4
)";

TEST(FaultsCommand, AStuckOutputChangesTheWinnerOnlyOneWay) {
  const Sandbox sandbox;
  sandbox.write("net.toml", kDecided);
  const nlohmann::json result = run_json("faults net.toml --all --samples 16", sandbox);
  EXPECT_EQ(result["margin"], 0);
  EXPECT_EQ(result["change_winner"], result["harmful"].size());
  std::vector<std::string> outputs;
  for (const nlohmann::json& fault : result["harmful"]) {
    if (fault["net"] == "out_o")
      outputs.push_back(fault["neuron"].dump() + fault["stuck_at"].dump());
  }
  EXPECT_THAT(outputs, testing::UnorderedElementsAre("\"high\"0", "\"low\"1"));

  const nlohmann::json sampled = run_json("faults net.toml --samples 16", sandbox);
  EXPECT_EQ(sampled["simulated"], 1000);
  EXPECT_NEAR(sampled["change_winner"], result["change_winner"],
              2 * sampled["margin"].get<double>());
}

TEST(FaultsCommand, CountsNoHarmWhereTheWinnerIsChance) {
  // Identical neurons on independent inputs of equal density: any fault may change the winner.
  const Sandbox sandbox;
  sandbox.write("tie.toml", R"(inputs = ["a", "b"]
chip = "1995"
outputs = ["x", "y"]
neuron = [{name = "x", from = ["a"], weights = [2000], bias = 0},
          {name = "y", from = ["b"], weights = [2000], bias = 0}])");
  sandbox.write("half.csv", "a,b\n0.5,0.5\n");
  const nlohmann::json result =
      run_json("faults tie.toml --inputs half.csv --faults 100 --samples 500", sandbox);
  EXPECT_EQ(result["tied_patterns"], 1);
  EXPECT_EQ(result["change_winner"], 0);
}

TEST(FaultsCommand, LeavesChangesUndecidedInARunTooShortToMeasureNoise) {
  const Sandbox sandbox;
  sandbox.write("net.toml", kDecided);
  const nlohmann::json result = run_json("faults net.toml --samples 4 --faults 200", sandbox);
  EXPECT_EQ(result["change_winner"], 0);
  EXPECT_GT(result["undecided"], 0);
}

TEST(FaultsCommand, BitFlipsTakeAccuracyFromFullToChance) {
  const Sandbox sandbox;
  sandbox.write("net.toml", kDecided);
  sandbox.write("rows.csv", "a,class\n1,high\n1,NA\n");
  const std::string command =
      "faults net.toml --inputs rows.csv --label class --samples 256 --flip-rate ";
  const nlohmann::json without = run_json(command + "0", sandbox);
  EXPECT_EQ(without["accuracy"], 1);
  EXPECT_EQ(without["accuracy_loss"], 0);
  // These flips randomize every register many times over, so neither neuron is favored.
  const nlohmann::json with = run_json(command + "0.02", sandbox);
  EXPECT_EQ(with["accuracy"], 1);
  EXPECT_NEAR(with["accuracy_with_flips"], 0.5, 0.15);
  EXPECT_NEAR(with["accuracy_loss_std_error"], 0.5 / std::sqrt(128), 0.005);
}

TEST(FaultsCommand, GradesAUsersDesign) {
  // y = a | (a & b) after a register, with an active-high reset. No test detects a fault on b.
  const Sandbox sandbox;
  sandbox.write("my design.v", R"(module top(input ck, input reset, input a, b, output reg y);
  always @(posedge ck or posedge reset) if (reset) y <= 0; else y <= a | (a & b);
endmodule)");
  const nlohmann::json result = run_json("faults --rtl 'my design.v' --clocks 20000", sandbox);
  EXPECT_EQ(result["part"], "top");
  EXPECT_EQ(result["untestable"], 2);
  ASSERT_EQ(result["escapes"].size(), 2U);
  for (const nlohmann::json& fault : result["escapes"]) EXPECT_EQ(fault["net"], "b");
}

TEST(FaultsCommand, PrintsCsv) {
  EXPECT_EQ(Sandbox().shell("pulsesim faults --part pn_unipolar_multiplier --csv").out,
            "block,faults,detected,untestable\npins,4,4,0\nlogic,2,2,0\nall,6,6,0\n");
}

TEST(FaultsCommand, RejectsInvalidUsage) {
  const Sandbox sandbox;
  std::string one_output = kDecided;
  sandbox.write("net.toml", one_output);
  sandbox.write("one.toml", one_output.erase(one_output.find("\"low\", "), 7));
  std::string rows = "a\n";
  for (int row = 0; row <= 100'000; ++row) rows += "1\n";
  sandbox.write("many.csv", rows);
  expect_rejection("faults --part pn_sigmod", "did you mean 'pn_sigmoid'", sandbox);
  expect_rejection("faults net.toml --part gaus1", "excludes", sandbox);
  expect_rejection("faults --samples 10", "requires", sandbox);
  expect_rejection("faults net.toml --label a", "requires", sandbox);
  expect_rejection("faults net.toml --top pn_addie", "excludes", sandbox);
  expect_rejection("faults one.toml", "one output", sandbox);
  expect_rejection("faults net.toml --inputs many.csv", "at most 100,000", sandbox);
}

}  // namespace
}  // namespace pulsesim::test
