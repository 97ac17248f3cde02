// `run --label`, and the options that report spread and latency.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "tb/harness/command.h"

namespace pulsesim::test {
namespace {

const std::string kRunPlus424 = "run $SOURCE/examples/encoder424_plus.toml ";

TEST(PlusBoard, The424DrivesTheRightOutputHighAndTheOthersLow) {
  for (const char* seed : {"--seed 0", "--seed 1"}) {
    const auto patterns = run_json(kRunPlus424 + seed)["patterns"];
    ASSERT_EQ(patterns.size(), 4U);
    for (int p = 0; p < 4; ++p) {
      for (int o = 0; o < 4; ++o) {
        const double density = patterns[p]["neurons"]["n" + std::to_string(3 + o)]["p"];
        EXPECT_TRUE(o == p ? density > 0.9 : density < 0.1) << p << ' ' << o << ' ' << density;
      }
    }
  }
}

TEST(Score, TheConfusionMatrixHasARowForEachLabelAndAColumnForEachWinner) {
  const Sandbox box;
  box.write("d.csv", "a,b,c,d,y\n1,0,0,0,n3\n0,1,0,0,N4\n0,1,0,0,n3\n0,0,0,1,other\n");
  const std::string run = kRunPlus424 + "--inputs d.csv --label y --samples 256";
  const auto report = run_json(run + " --plot a.svg", box);
  EXPECT_EQ(report["accuracy"], 0.5);
  EXPECT_EQ(report["accuracy_std_error"], 0);
  EXPECT_EQ(report["confusion"].dump(), "[[1,1,0,0],[0,1,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,1]]");
  EXPECT_THAT(box.read("a.svg"), testing::HasSubstr("latency in clocks"));

  const CommandResult table = box.shell("pulsesim " + run);
  EXPECT_THAT(table.out, testing::ContainsRegex("\nn3 +1 +1 +0 +0\n"));
  EXPECT_THAT(table.out, testing::HasSubstr("accuracy 50.00% (2 of 4)"));
  EXPECT_THAT(table.err, testing::HasSubstr("no class 'other'"));
  EXPECT_THAT(box.shell("pulsesim " + run + " --csv").out,
              testing::StartsWith("label,n3,n4,n5,n6\nn3,1,1,0,0\n"));
}

TEST(Score, RejectsLabelsThatCannotBeRight) {
  const Sandbox box;
  const std::string run = kRunPlus424 + "--inputs d.csv --label y";
  box.write("d.csv", "a,b,c,d,y\n1,0,0,0,cat\n");
  expect_rejection(run, "neither 'cat' nor any other label", box);
  box.write("d.csv", "a,b,c,d,y\n1,0,0,0,NA\n1,0,0,0,\n");
  expect_rejection(run, "the label is missing", box);
}

/// Scores the 4-2-4 board, with `classes` as its labels, on a row for each of its four patterns.
nlohmann::json score_labels(const std::string& classes, const std::array<std::string, 4>& labels) {
  const Sandbox box;
  box.write("labels.toml", "labels = [" + classes + "]\n");
  box.shell("cat labels.toml $SOURCE/examples/encoder424_plus.toml >n.toml");
  box.write("d.csv", "a,b,c,d,y\n1,0,0,0," + labels[0] + "\n0,1,0,0," + labels[1] + "\n0,0,1,0," +
                         labels[2] + "\n0,0,0,1," + labels[3] + "\n");
  return run_json("run n.toml --inputs d.csv --label y --samples 256", box);
}

TEST(Score, KeepsLabelsAsWritten) {
  EXPECT_EQ(score_labels("'3.1', '3.10', '007', '7'", {"3.1", "3.10", "007", "7"})["accuracy"], 1);
  EXPECT_EQ(score_labels("'3.1', '3.10', '007', '7'", {"3.10", "3.1", "7", "007"})["accuracy"], 0);
  EXPECT_EQ(score_labels("'3.1', 'b', 'c', 'd'", {"3.10", "3.1", "c", "d"})["classes"].size(), 5U);
}

TEST(Score, MatchesANumberWhereOnlyOneClassHasItsValue) {
  EXPECT_EQ(score_labels("'1', '2.0', '7', '2.5'", {"1.0", "2", "007", "2.50"})["accuracy"], 1);
}

TEST(Score, LeavesOutAndCountsUnlabeledRows) {
  const auto report = score_labels("'p', 'q', 'r', 's'", {"p", "NA", "", "r"});
  EXPECT_EQ(report["accuracy"], 0.5);
  EXPECT_EQ(report["unlabeled"], 2);
  EXPECT_EQ(score_labels("'p', 'NA', 'r', 's'", {"p", "NA", "r", "s"})["unlabeled"], 0);
}

// A 1995 board warms up for one sample of 80 clocks, and one more for each layer. A multiplexed
// chip loads 17 words in 34 clocks, and warms up, for each of the six neurons.
TEST(Run, LatencyCountsEveryClockUpToTheResult) {
  const std::string run = "run $SOURCE/examples/encoder424.toml --samples 100 ";
  const auto board = run_json(run);
  EXPECT_EQ(board["warmup_clocks"], 3 * 80);
  EXPECT_EQ(board["latency_clocks"], 103 * 80);
  const auto multiplexed = run_json(run + "--mode multiplexed");
  EXPECT_EQ(multiplexed["warmup_clocks"], 6 * (34 + 2 * 80));
  EXPECT_EQ(multiplexed["latency_clocks"], 6 * (34 + 102 * 80));
  EXPECT_TRUE(board["patterns"][0]["neurons"]["n1"]["std_error"].is_null());
}

// The 1995 chip's pulses are nearly independent, so 400 of them have a spread near 0.5 / 20.
TEST(Run, RepeatsGiveTheMeanAndTheSpread) {
  const auto neuron =
      run_json("run $SOURCE/examples/encoder424.toml --samples 400 --repeats 100")["patterns"][0]
                                                                                  ["neurons"]["n1"];
  EXPECT_NEAR(neuron["p"], 0.5555, 0.01);
  EXPECT_NEAR(neuron["p"], neuron["ones"].get<double>() / 40'000, 1e-9);
  EXPECT_NEAR(neuron["std_dev"], 0.025, 0.006);
  EXPECT_NEAR(neuron["std_error"], neuron["std_dev"].get<double>() / 10, 1e-6);
}

TEST(Run, CsvHasARowForEachPatternAndNeuron) {
  const CommandResult outcome = Sandbox().shell("pulsesim " + kRunPlus424 + "--csv");
  EXPECT_THAT(outcome.out, testing::StartsWith("pattern,neuron,ones,p,std_error,winner\n1,n1,"));
  EXPECT_EQ(std::ranges::count(outcome.out, '\n'), 1 + 4 * 6);
}

TEST(Run, ReportsTheFallbackToVerilatorAndTracesTheSameWindow) {
  const Sandbox box;
  const std::string run =
      "pulsesim run $SOURCE/examples/encoder424.toml --samples 900 --json --pattern 1 --window "
      "5000:+99 --vcd ";
  const auto lanes = nlohmann::json::parse(box.shell(run + "a.vcd").out);
  const CommandResult outcome = box.shell("PULSESIM_LANES=off " + run + "b.vcd");
  EXPECT_THAT(outcome.err, testing::HasSubstr("verilator ran in place of lanes"));
  const auto fallback = nlohmann::json::parse(outcome.out);
  EXPECT_EQ(lanes["engine"], "lanes");
  EXPECT_EQ(fallback["engine"], "verilator");
  EXPECT_EQ(fallback["patterns"], lanes["patterns"]);
  EXPECT_EQ(box.read("b.vcd"), box.read("a.vcd"));
}

// Without lanes the trace is simulated from clock 0.
TEST(Run, ALateWindowOfALoopedBoardEqualsTheWholeSimulation) {
  for (const auto& [chip, window] : {std::pair{"1995", ""}, {"plus", "window = 8"}}) {
    const Sandbox box;
    box.write(
        "n.toml",
        fmt::format(
            "chip = '{0}'\ninputs = ['a']\noutputs = ['x']\n"
            "[[neuron]]\nname = 'x'\nfrom = ['y', 'x', 'a']\nweights = [-2000, 900, 300]\n{1}\n"
            "[[neuron]]\nname = 'y'\nfrom = ['x', 'y']\nweights = [1800, 1500]\n{1}\n",
            chip, window));
    box.write("p.csv", "a\n0.3\n0.8\n");
    const std::string run =
        "pulsesim run n.toml --inputs p.csv --samples 9 --window 9001:+500 --vcd ";
    ASSERT_EQ(box.shell(fmt::format("{0}a.vcd && PULSESIM_LANES=off {0}b.vcd", run)).status, 0);
    EXPECT_TRUE(box.read("a.vcd") == box.read("b.vcd")) << chip;
  }
}

}  // namespace
}  // namespace pulsesim::test
