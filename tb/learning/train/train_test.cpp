#include "sim/learning/wide/ideal_model.h"
#include "sim/neuron/run/simulate.h"
#include "tb/harness/command.h"
#include "tb/learning/train/generated.h"

namespace pulsesim::test {
namespace {

using testing::HasSubstr;

constexpr const char* kSpirals = "train --data $SOURCE/examples/spirals.csv --label arm ";

/// Trains on one sample of a generator and scores on another.
nlohmann::json train_on_generated(const Sandbox& box, std::size_t row_count,
                                  std::size_t feature_count, const RowGenerator& make_row,
                                  const std::string& options = "") {
  box.write("train.csv", generate_csv(row_count, feature_count, 1, make_row));
  box.write("test.csv", generate_csv(1000, feature_count, 2, make_row));
  return run_json("train --data train.csv --test test.csv --label c --out net.toml " + options,
                  box);
}

/// Two classes whose means are four standard deviations apart, along the first and last features.
int make_two_gaussians(std::vector<double>& features, SplitMix& random) {
  const int c = static_cast<int>(random.next_below(2));
  features.front() += c * std::sqrt(8);
  features.back() -= c * std::sqrt(8);
  return c;
}
const double kBayesAccuracy = 1 - std::erfc(2 / std::sqrt(2)) / 2;

TEST(Train, SeparatesTheSpiralsAndDrawsThem) {
  const Sandbox box;
  EXPECT_EQ(box.shell("$SOURCE/examples/spirals.sh | cmp - $SOURCE/examples/spirals.csv").status,
            0);
  const auto report = run_json(kSpirals + std::string("--out s.toml --regions s.svg"), box);
  EXPECT_EQ(report["scored_on"], "held-back");
  EXPECT_EQ(report["scored_rows"], 60);
  EXPECT_EQ(report["training_rows"], 540);
  EXPECT_GE(report["rtl_accuracy"], 0.96);
  for (const char* text : {"Decision regions", ">east<", ">west<"}) {
    EXPECT_THAT(box.read("s.svg"), HasSubstr(text));
  }
}

TEST(Train, RunReproducesTheHeldBackAccuracy) {
  const Sandbox box;
  const auto report =
      run_json(kSpirals + std::string("--out s.toml --epochs 30 --hold-back 0.4"), box);
  std::string lines = "1p";
  for (const int row : report["held_back"]) lines += fmt::format(";{}p", row + 1);
  box.shell("sed -n '" + lines + "' $SOURCE/examples/spirals.csv >held.csv");
  const auto run = run_json("run s.toml --inputs held.csv --label arm", box);
  EXPECT_EQ(run["samples"], report["samples"]);
  EXPECT_EQ(run["latency_clocks"], report["latency_clocks"]);
  EXPECT_EQ(run["accuracy_std_error"], report["accuracy_std_error"]);
  EXPECT_EQ(run["patterns"].size(), 240U);
  EXPECT_LT(run["accuracy"], 1) << "with no errors, a match would show little";
  EXPECT_EQ(run["accuracy"], report["rtl_accuracy"]);
}

TEST(Train, FileDependsOnlyOnTheSeed) {
  const Sandbox box;
  const auto train_file = [&](const std::string& options) {
    run_json(kSpirals +
                 std::string("--out s.toml --epochs 60 --hidden 6,5 --window 16 --samples 16 ") +
                 options,
             box);
    return box.read("s.toml");
  };
  const std::string first = train_file("--seed 5 --threads 1");
  EXPECT_EQ(train_file("--seed 5 --threads 3"), first);
  EXPECT_NE(train_file("--seed 6"), first);
  box.shell("PULSESIM_ISA=portable pulsesim " + std::string(kSpirals) +
            "--out portable.toml --epochs 60 --hidden 6,5 --window 16 --samples 16 --seed 5");
  EXPECT_EQ(box.read("portable.toml"), first);
}

TEST(Train, ApproachesBayesAccuracyAtAnyFeatureScale) {
  const auto report =
      train_on_generated({}, 1000, 6, [](std::vector<double>& features, SplitMix& random) {
        const int c = make_two_gaussians(features, random);
        features.front() = 1000 + features.front() * 30;
        features.back() *= 1e-4;
        return c;
      });
  EXPECT_GE(report["rtl_accuracy"], kBayesAccuracy - 0.025);
}

TEST(Train, LearnsParityDespiteAnIrrelevantFeature) {
  const auto report = train_on_generated({}, 600, 6, [](std::vector<double>& features, SplitMix&) {
    for (double& feature : features) feature = feature > 0 ? 1 : 0;
    return static_cast<int>(std::count(features.begin() + 1, features.end(), 1) % 2);
  });
  EXPECT_GE(report["rtl_accuracy"], 0.99);
}

TEST(Train, FindsTheRelevantFeaturesOfAWideInput) {
  const auto report =
      train_on_generated({}, 2000, 40, make_two_gaussians, "--hidden 20 --epochs 30");
  EXPECT_GE(report["rtl_accuracy"], kBayesAccuracy - 0.03);
  EXPECT_THAT(report["layers"], testing::ElementsAre(40, 20, 2));
}

TEST(Train, ReportsPruningAndNamesTheUnreadFeatures) {
  const Sandbox box;
  const auto report =
      train_on_generated(box, 1000, 260, make_two_gaussians, "--hidden 1 --epochs 20");
  EXPECT_GE(report["rtl_accuracy"], kBayesAccuracy - 0.05);
  EXPECT_THAT(report["notes"], testing::Contains(HasSubstr("strongest 256 of its 260 sources")));
  EXPECT_THAT(report["notes"].back(), HasSubstr("no chip reads"));

  const neuron::Network network = neuron::read_network(box.path("net.toml"));
  EXPECT_LE(network.neurons.size(), 17U + 2);
  for (const std::size_t input : {0, 259}) {
    EXPECT_TRUE(std::ranges::any_of(network.neurons, [&](const neuron::Neuron& neuron) {
      return std::ranges::contains(neuron.sources, input);
    }));
  }
}

TEST(Train, RegularizesASmallNoisySet) {
  // The means are one standard deviation apart, so the Bayes accuracy is 69%.
  const auto report =
      train_on_generated({}, 300, 8, [](std::vector<double>& features, SplitMix& random) {
        const int label = static_cast<int>(random.next_below(2));
        features.front() += label;
        return label;
      });
  EXPECT_GE(report["rtl_accuracy"], 0.64);
  EXPECT_LE(report["training_accuracy"], 0.8);
  EXPECT_NEAR(report["majority_accuracy"], 0.5, 0.05);
}

TEST(Train, ReportsAccuracyAgainstLatency) {
  const Sandbox box;
  const std::string command =
      kSpirals + std::string("--out s.toml --hidden 16 --epochs 150 --windows 256,4 ");
  const auto points = run_json(command + "--plot p.svg", box)["latency"];
  ASSERT_EQ(points.size(), 2U);
  // Each of two layers takes two windows, the last pulse is 2 frames late, and one window is
  // counted.
  EXPECT_EQ(points[1]["latency_clocks"], 12 * (5 * 256 + 2));
  EXPECT_LT(points[0]["accuracy"], points[1]["accuracy"]);
  EXPECT_THAT(box.read("p.svg"), HasSubstr("latency (clocks)"));
  EXPECT_THAT(box.shell("pulsesim " + command + "--csv").out,
              testing::StartsWith(
                  "window,samples,warmup_clocks,latency_clocks,accuracy,accuracy_std_error\n4,4,"));
}

TEST(Train, EachRadialModelApproachesBayesAccuracy) {
  for (const std::string model : {"rbfs", "rbfe", "unified"}) {
    const auto report =
        train_on_generated({}, 400, 2, make_two_gaussians, "--hidden 6 --model " + model);
    EXPECT_GE(report["rtl_accuracy"], kBayesAccuracy - 0.04) << model;
    EXPECT_THAT(report["layers"], testing::ElementsAre(2, 6, 2));
  }
  expect_rejection(kSpirals + std::string("--out s.toml --model rbfs --hidden 4,4"), "one number");
}

TEST(Train, LogisticOptionKeepsEveryTable) {
  const Sandbox box;
  const auto report =
      train_on_generated(box, 500, 2, make_two_gaussians, "--logistic --window 64 --epochs 200");
  EXPECT_GE(report["rtl_accuracy"], kBayesAccuracy - 0.025);
  for (const neuron::Neuron& neuron : neuron::read_network(box.path("net.toml")).neurons) {
    EXPECT_EQ(neuron.activation.table, neuron::Activation::logistic());
    EXPECT_EQ(neuron.activation.window, 64);
  }
}

TEST(Train, IdealModelMatchesTheRtl) {
  const Sandbox box;
  train_on_generated(box, 300, 3, make_two_gaussians, "--hidden 5 --epochs 100 --window 4096");
  const neuron::Network network = neuron::read_network(box.path("net.toml"));
  neuron::Patterns patterns{20, 3, {}};
  SplitMix random(3);
  for (int k = 0; k < 60; ++k)
    patterns.levels.push_back(neuron::density_to_level(random.next_uniform()));
  const neuron::RunResult rtl = neuron::simulate(network, patterns, {});
  const learning::SourceValues ideal = learning::compute_network_values(
      network, learning::get_input_values(patterns, 0, patterns.count));
  for (std::size_t p = 0; p < patterns.count; ++p) {
    for (std::size_t n = 0; n < network.neurons.size(); ++n) {
      EXPECT_NEAR(rtl.density(p, n), (ideal[patterns.inputs + n][p] + 1) / 2, 0.04);
    }
  }
}

}  // namespace
}  // namespace pulsesim::test
