// What `pulsesim run` reports, against the silicon and against the formulas of the datasheet.
#include <fmt/format.h>

#include <array>
#include <cmath>

#include "tb/harness/command.h"

namespace pulsesim::test {
namespace {

const std::string kEncoder = "run $SOURCE/examples/encoder424.toml ";

/// The densities of n1 to n6 that Glover measured.
constexpr std::array<std::array<double, 6>, 4> kTable67{{
    {0.555506, 0.556350, 0.552144, 0.493888, 0.491812, 0.432456},
    {0.440656, 0.556613, 0.494569, 0.554513, 0.434725, 0.491325},
    {0.556394, 0.442463, 0.493244, 0.436450, 0.551087, 0.491881},
    {0.437956, 0.442794, 0.435781, 0.497350, 0.494100, 0.551037},
}};

double density(const nlohmann::json& result, std::size_t pattern, const std::string& neuron) {
  return result.at("patterns").at(pattern).at("neurons").at(neuron).at("p");
}

TEST(Silicon, Table67HoldsForAnySeed) {
  for (int seed = 0; seed < 20; ++seed) {
    const auto result =
        run_json(fmt::format("{} --mode multiplexed --samples 1600000 --seed {}", kEncoder, seed));
    double squares = 0;
    for (std::size_t cell = 0; cell < 24; ++cell) {
      const double difference = density(result, cell / 6, fmt::format("n{}", cell % 6 + 1)) -
                                kTable67[cell / 6][cell % 6];
      EXPECT_LE(std::abs(difference), 0.007) << "seed " << seed << ", cell " << cell;
      squares += difference * difference;
    }
    EXPECT_LE(std::sqrt(squares / 24), 0.003) << "seed " << seed;
  }
}

TEST(Silicon, TheBoardDecodesItsFourPatterns) {
  const auto result = run_json(kEncoder);
  EXPECT_EQ(result["engine"], "lanes");
  EXPECT_EQ(result["samples"], 160'000);
  EXPECT_EQ(result["chip_clocks"], 6 * 4 * 160'000 * 80);
  for (std::size_t p = 0; p < 4; ++p) {
    EXPECT_EQ(result["patterns"][p]["winner"], fmt::format("n{}", p + 3));
  }
}

TEST(Run, TheComparisonIsPrintedAndCanFail) {
  const std::string command = "pulsesim " + kEncoder +
                              "--mode multiplexed --inputs $SOURCE/examples/table_6_7.csv "
                              "--samples 1.6e6 --compare silicon --tolerance ";
  const CommandResult outcome = Sandbox().shell(command + "0.007");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, testing::ContainsRegex("1  n3 +0.55.* 0.552144 .*<- winner"));
  EXPECT_THAT(outcome.out, testing::EndsWith("chip clocks a second\n"));
  EXPECT_EQ(Sandbox().shell(command + "0.001").status, 1);
}

// The chip's own sigmoid block adds less than 0.002 to the straight line.
TEST(Run, FractionalInputsFollowTheLinearFormula) {
  const Sandbox box;
  box.write("n.toml", R"(
    chip = "1995"
    inputs = ["x", "y"]
    outputs = ["n"]
    input_range = [[0, 1], [-10, 30]]
    [[neuron]]
    name = "n"
    bias = 700
    from = ["x", "x", "y", "y"]
    weights = [2047, 2047, -2048, -1000])");
  box.write("p.csv", "y,x\n-10,0\n20,0.1\n0,0.9\n30,1\n");
  const auto result = run_json("run n.toml --inputs p.csv --samples 4e6", box);
  const std::array<std::array<double, 2>, 4> densities{{{0, 0}, {0.1, 0.75}, {0.9, 0.25}, {1, 1}}};
  for (std::size_t p = 0; p < densities.size(); ++p) {
    const auto [x, y] = densities[p];
    const double sum = 700 + 4094 * (2 * x - 1) - 3048 * (2 * y - 1);
    EXPECT_NEAR(density(result, p, "n"), 0.5 + sum / (34 * 2048), 0.002) << p;
  }
}

TEST(Run, CountsDependOnTheSeedAndNotOnTheThreads) {
  const auto counts = [](const std::string& options) {
    return run_json(kEncoder + "--samples 3000001 " + options)["patterns"];
  };
  EXPECT_EQ(counts("--seed 7 --threads 1"), counts("--seed 7 --threads 2"));
  EXPECT_NE(counts("--seed 7"), counts("--seed 8"));
}

TEST(Run, ALongRunFitsASmallMemoryAndStopsOnCtrlC) {
  const CommandResult outcome =
      Sandbox().shell("(" PULSESIM_MEMORY_CAP "timeout --preserve-status -s INT 1 pulsesim " +
                      kEncoder + "--samples 1e12 --threads 1)");
  EXPECT_EQ(outcome.status, 130) << outcome.err;
  EXPECT_EQ(outcome.out, "");
}

// The expected values are the spreads of the three densities over independent seeds.
TEST(Results, StandardErrorGrowsAlongAChain) {
  const nlohmann::json result =
      run_json("run \"$SOURCE\"/tb/cases/se_chain3.toml --inputs \"$SOURCE\"/tb/cases/half.csv");
  for (const auto& [name, spread] : {std::pair{"n0", 0.0065}, {"n1", 0.021}, {"n2", 0.036}}) {
    const double error = result["patterns"][0]["neurons"][name]["std_error"];
    EXPECT_GT(error, spread / 1.5) << name;
    EXPECT_LT(error, spread * 1.5) << name;
  }
}

}  // namespace
}  // namespace pulsesim::test
