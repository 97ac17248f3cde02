#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/neuron/curve/targets.h"
#include "sim/neuron/run/simulate.h"
#include "sim/support/random.h"
#include "tb/harness/command.h"

namespace pulsesim::test {
namespace {

double logistic(double v) { return 1 / (1 + std::exp(-v)); }

TEST(Curve, The1995ChipIsAStraightLine) {
  const nlohmann::json curve = run_json("curve --chip 1995 --points 9 --samples 40000");
  ASSERT_EQ(curve["points"].size(), 9U);
  double x = -1;
  for (const nlohmann::json& point : curve["points"]) {
    EXPECT_EQ(point["x"], x);
    EXPECT_NEAR(point["p"].get<double>(), (1 + x) / 2, 0.0125) << x;  // five standard errors
    x += 0.25;
  }
}

TEST(Curve, ThePlusChipFollowsTheLogisticWithUpToFourInputs) {
  for (int fan_in = 1; fan_in <= 4; ++fan_in) {
    SCOPED_TRACE(fan_in);
    const nlohmann::json points =
        run_json(fmt::format("curve --chip plus --fan-in {}", fan_in))["points"];
    EXPECT_EQ(points.front()["x"], -1);
    EXPECT_EQ(points.back()["x"], 1);
    int transition_count = 0;
    for (const nlohmann::json& point : points) {
      const double expected = logistic(point["x"].get<double>() * 17 * 2048 / 256);
      EXPECT_NEAR(point["p"].get<double>(), expected, 0.05) << point;
      EXPECT_NEAR(point["ideal"].get<double>(), expected, 1e-9) << point;
      transition_count += expected > 0.01 && expected < 0.99 ? 1 : 0;
    }
    EXPECT_EQ(transition_count, 19);
  }
}

TEST(Curve, AStraightTableShowsEverySumThatSixteenInputsAndTheBiasMake) {
  neuron::curve::ChipSetup setup{neuron::ChipKind::kPlus, 1, {}, neuron::engine_names().front()};
  setup.activation.gain = 1;  // of 64, so that v = 2.125 x
  setup.activation.window = 64;
  for (int k = 0; k <= 16; ++k)
    setup.activation.table[k] =
        neuron::quantize_table_point(std::clamp(0.5 + (k - 8) / 6.0, 0.0, 1.0));
  for (const neuron::curve::Point& point :
       neuron::curve::measure_curve(neuron::curve::make_chip_target(setup, 41), 160'000, 0, 1)
           .points) {
    EXPECT_NEAR(point.p, 0.5 + 2.125 * point.x / 6, 0.01) << point.x;  // the bias is worth 0.02
  }
}

TEST(Curve, PlusNeuronsFollowTheLogisticOnRandomWeightsAndInputs) {
  SplitMix random(7);
  std::string text = "chip = 'plus'\ninputs = ['a', 'b', 'c', 'd']\noutputs = ['n0']\n";
  const std::vector<std::string> inputs = {"'a'", "'b'", "'c'", "'d'"};
  for (int n = 0; n < 8; ++n) {
    const int limit = n < 4 ? 512 : 2047;
    const auto weight = [&] { return static_cast<int>(random.next_below(2 * limit + 1)) - limit; };
    std::vector<int> weights(n % 4 + 1);
    std::ranges::generate(weights, weight);
    text += fmt::format(
        "[[neuron]]\nname = 'n{}'\nbias = {}\nfrom = [{}]\nweights = [{}]\n", n, weight() / 2,
        fmt::join(inputs.begin(), inputs.begin() + weights.size(), ","), fmt::join(weights, ","));
  }
  const neuron::Network network = neuron::parse_network({"neurons.toml", text});
  neuron::Patterns patterns{6, 4, {}};
  while (patterns.levels.size() < 24) patterns.levels.push_back(512 * random.next_below(9));
  const neuron::RunResult result = neuron::simulate(network, patterns, {});

  int transition_count = 0;
  for (std::size_t p = 0; p < patterns.count; ++p) {
    for (std::size_t n = 0; n < network.neurons.size(); ++n) {
      const neuron::Neuron& neuron = network.neurons[n];
      double sum = neuron.bias;
      for (std::size_t i = 0; i < neuron.weights.size(); ++i) {
        sum += neuron.weights[i] * (patterns.level(p, i) / 2048.0 - 1);
      }
      EXPECT_NEAR(result.density(p, n), logistic(sum / 256), 0.05) << text << p << ' ' << n;
      transition_count += std::abs(sum) < 3 * 256 ? 1 : 0;
    }
  }
  EXPECT_GT(transition_count, 16);
}

TEST(Curve, AProgrammedBumpIsReproduced) {
  const auto bump = [](double v) { return 0.05 + 0.9 * std::exp(-(v - 1) * (v - 1) / 12); };
  neuron::curve::ChipSetup setup{neuron::ChipKind::kPlus, 4, {}, neuron::engine_names().front()};
  for (int k = 0; k <= 16; ++k)
    setup.activation.table[k] = neuron::quantize_table_point(bump(k - 8));
  for (const neuron::curve::Point& point :
       neuron::curve::measure_curve(neuron::curve::make_chip_target(setup, 13), 160'000, 0, 1)
           .points) {
    const double expected = bump(std::clamp(136 * point.x, -8.0, 8.0));
    EXPECT_NEAR(point.p, expected, 0.05) << point.x;
    EXPECT_NEAR(point.ideal, expected, 0.02) << point.x;
  }
}

TEST(Curve, TakesATableAndAGain) {
  const nlohmann::json curve = run_json(
      "curve --chip plus --points 3 --samples 16000 --gain 0.125 --window 64 --fan-in 0 "
      "--table .9,.9,.9,.9,.5,.2,.2,.2,.2,.2,.2,.2,.5,.6,.6,.6,.6");
  for (const nlohmann::json& point : curve["points"]) {
    const double x = point["x"];
    EXPECT_NEAR(point["p"].get<double>(), x < 0 ? 0.9 : x > 0 ? 0.6 : 0.2, 0.02) << x;
  }
  EXPECT_DOUBLE_EQ(curve["points"][4]["x"].get<double>(), 8.0 / 17);
}

TEST(Curve, ErrorBarsAndErrorsAgainstLengthFollowTheBinomialLaw) {
  const nlohmann::json curve = run_json("curve --block bipolar_multiplier --second -0.5");
  double variance = 0;
  double bars = 0;
  for (const nlohmann::json& point : curve["points"]) {
    const double product = -0.5 * point["x"].get<double>();
    EXPECT_NEAR(point["p"].get<double>(), product, 5 / 256.0);
    variance += (1 - product * product) / 33;
    bars += std::pow(point["error"].get<double>(), 2) / 33;
  }
  EXPECT_NEAR(std::sqrt(bars * 65'536 / variance), 1, 0.15);
  ASSERT_EQ(curve["lengths"].size(), 5U);
  for (const nlohmann::json& length : curve["lengths"]) {
    const double expected = std::sqrt(variance / length["samples"].get<double>());
    EXPECT_NEAR(length["rms"].get<double>() / expected, 1, 0.15) << length;
  }
}

TEST(Curve, EveryBlockInTheListFollowsItsIdeal) {
  ASSERT_EQ(run_json("curve --list")["blocks"].size(), neuron::curve::get_blocks().size());
  for (const neuron::curve::Block& block : neuron::curve::get_blocks()) {
    const neuron::curve::SweepTarget target = neuron::curve::make_block_target(block, {}, 5);
    EXPECT_LT(neuron::curve::measure_curve(target, target.default_sample_count / 2, 0, 1)
                  .compute_worst_error(),
              0.04)
        << block.name;
  }
  const nlohmann::json point = run_json("curve --block unbounded_unipolar --points 9")["points"][3];
  EXPECT_EQ(point["x"], 3);
  EXPECT_NEAR(point["p"].get<double>(), 0.75, 0.01);
}

TEST(Curve, SquareRootIsADensity) {
  const nlohmann::json point = run_json("curve --block square_root --points 2")["points"][1];
  EXPECT_LE(point["p"], 1);
  EXPECT_GT(point["p"], 0.995);
}

TEST(Curve, PrintsCsv) {
  EXPECT_EQ(Sandbox().shell("pulsesim curve --block unipolar_inverter --points 2 --csv").out,
            "x,p,error,ideal\n0,1,0,1\n1,0,0,0\n");
}

TEST(Curve, PrintsATableAndAPlotWhateverTheThreads) {
  const Sandbox box;
  const std::string command = "pulsesim curve --block pn_sigmoid --points 6 --samples 1000 ";
  const CommandResult table = box.shell(command + "--plot bend.svg");
  EXPECT_EQ(table.status, 0);
  EXPECT_THAT(table.out, testing::ContainsRegex("0\\.2000 +0\\.[89]"));
  EXPECT_THAT(box.read("bend.svg"), testing::HasSubstr("Error against stream length"));
  EXPECT_EQ(box.shell(command + "--threads 1").out, table.out);
  EXPECT_NE(box.shell(command + "--seed 1").out, table.out);
}

TEST(Curve, APlusCurveIsTheSameOnEveryEngineAndThreadCount) {
  const std::string command = "curve --chip plus --points 2 --window 4 --gain 0.25 --samples 64";
  const nlohmann::json expected = run_json(command + " --threads 1");
  for (const std::string& engine : neuron::engine_names()) {
    EXPECT_EQ(run_json(fmt::format("{} --engine {}", command, engine)), expected) << engine;
  }
}

TEST(Curve, RejectsInapplicableOptions) {
  expect_rejection("curve --block adie", "did you mean 'addie'");
  expect_rejection("curve --block addie --second 0.5", "no use for --second");
  expect_rejection("curve --block subtractor --second -0.5", "from 0 to 1");
  expect_rejection("curve --block addie --chip plus", "excludes");
  expect_rejection("curve --chip distance", "no weighted sum");
  expect_rejection("curve --gain 2", "--chip plus");
  expect_rejection("curve --chip plus --window 100", "power of two");
  expect_rejection("curve --chip plus --table 0,1", "17 densities");
  expect_rejection("curve --plot missing/a.svg", "cannot write");
}

}  // namespace
}  // namespace pulsesim::test
