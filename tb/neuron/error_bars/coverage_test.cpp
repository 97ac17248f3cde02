// Printed standard errors against the real spread over seeds.
#include <gtest/gtest.h>

#include <cmath>

#include "sim/neuron/run/score.h"
#include "sim/support/statistics.h"
#include "tb/harness/random_network.h"

namespace pulsesim::test {
namespace {

constexpr std::uint64_t kSeedCount = 24;

/// Over the neurons of one layer, in several networks.
struct Coverage {
  std::size_t run_count = 0;
  std::size_t printed_count = 0;
  std::size_t covered_count = 0;  // within two printed errors of the mean over seeds
  std::size_t neuron_count = 0;
  std::size_t calibrated_count = 0;  // whose mean printed error is within 1.5 times the spread

  void add_neuron(const std::vector<neuron::RunResult>& runs, std::size_t neuron) {
    RunningStatistics densities;
    RunningStatistics errors;
    for (const neuron::RunResult& run : runs) densities.add_sample(run.density(0, neuron));
    // A run's distance from a mean that includes it is smaller by this factor.
    const double shrinkage = std::sqrt(1 - 1.0 / runs.size());
    for (const neuron::RunResult& run : runs) {
      ++run_count;
      const std::optional<double> error = run.get_std_error(0, neuron);
      if (!error) continue;
      errors.add_sample(*error);
      ++printed_count;
      if (std::abs(run.density(0, neuron) - densities.get_mean()) <= 2 * *error * shrinkage)
        ++covered_count;
    }
    if (errors.get_count() == 0) return;
    const double spread = *densities.get_standard_deviation();
    ++neuron_count;
    if (errors.get_mean() <= 1.5 * spread && spread <= 1.5 * errors.get_mean()) ++calibrated_count;
  }

  /// The spread of kSeedCount seeds is itself uncertain by 15%, so a few neurons may miss.
  void expect_calibrated() const {
    EXPECT_GE(printed_count, 0.8 * run_count);
    EXPECT_GE(covered_count, 0.9 * printed_count);
    EXPECT_GE(calibrated_count, 0.85 * neuron_count);
  }
};

std::vector<neuron::RunResult> run_seeds(const neuron::Network& network,
                                         const neuron::Patterns& patterns,
                                         neuron::RunSettings settings,
                                         std::uint64_t seed_count = kSeedCount) {
  settings.std_errors = true;
  std::vector<neuron::RunResult> runs;
  for (settings.seed = 1; settings.seed <= seed_count; ++settings.seed)
    runs.push_back(neuron::simulate(network, patterns, settings));
  return runs;
}

void expect_calibrated_layers(const Shape& shape, int network_count, std::uint64_t samples,
                              std::uint64_t seed_count = kSeedCount) {
  SplitMix random(11);
  const std::size_t width = shape.width > 0 ? shape.width : shape.neurons;
  std::vector<Coverage> layers(shape.neurons / width);
  for (int k = 0; k < network_count; ++k) {
    const neuron::Network network = make_random_network(shape, random);
    const auto runs = run_seeds(network, make_random_patterns(1, shape.inputs, random),
                                {.samples = samples}, seed_count);
    for (std::size_t n = 0; n < shape.neurons; ++n) layers[n / width].add_neuron(runs, n);
  }
  for (const Coverage& layer : layers) layer.expect_calibrated();
}

TEST(ErrorBars, CoverEachOfFourPlusLayers) {
  expect_calibrated_layers({neuron::ChipKind::kPlus, 4, 16, false, 4, 256}, 6, 50'000);
}

TEST(ErrorBars, CoverPlusBoardsWithLoops) {
  expect_calibrated_layers({neuron::ChipKind::kPlus, 2, 4, true, 0, 64}, 6, 6000);
}

TEST(ErrorBars, Cover1995Boards) {
  expect_calibrated_layers({neuron::ChipKind::k1995, 4, 8, false, 4}, 4, 6000, 200);
}

/// Neuron k reads neuron k - 1, and neuron 0 the input.
neuron::Network make_plus_chain(std::size_t length, int weight, int bias = 0) {
  neuron::Network network;
  network.chip = neuron::ChipKind::kPlus;
  network.inputs = {{"a"}};
  for (std::size_t k = 0; k < length; ++k)
    network.neurons.push_back({"n" + std::to_string(k), {k}, {weight}, bias, {}});
  network.outputs = {length - 1};
  return network;
}

const neuron::Patterns kHalfLevel{1, 1, {neuron::kFullLevel / 2}};

TEST(ErrorBars, IncludeTheNoiseOfEarlierLayers) {
  const auto runs = run_seeds(make_plus_chain(3, 2000), kHalfLevel, {});
  Coverage coverage;
  for (std::size_t n = 0; n < 3; ++n) coverage.add_neuron(runs, n);
  coverage.expect_calibrated();
}

// The output is Bernoulli with the table's last point, 4095 / 4096.
TEST(ErrorBars, AreBinomialOnASaturatedNeuron) {
  neuron::Network network = make_plus_chain(1, 2047, 2047);
  network.neurons[0].activation.gain = neuron::Activation::kMaxGain;
  const auto result = neuron::simulate(network, {1, 1, {neuron::kFullLevel}},
                                       {.samples = 1'000'000, .seed = 1, .std_errors = true});
  EXPECT_NEAR(result.get_std_error(0, 0).value() / std::sqrt(1.0 / 4096 / 1e6), 1, 0.4);
}

TEST(ErrorBars, AreUnknownOnARunThatIsTooShortOrRepeatsThePrbs) {
  for (const std::uint64_t samples : {1, 4096, 140'000'000}) {
    const auto result = neuron::simulate(make_plus_chain(1, 500), kHalfLevel,
                                         {.samples = samples, .std_errors = true});
    EXPECT_FALSE(result.get_std_error(0, 0)) << samples;
  }
}

// Neuron 0 is near 0.5, so the seed decides which constant neuron 1 sees.
TEST(ErrorBars, AreUnknownBehindAMultiplexedThresholdThatTheSeedDecides) {
  const neuron::RunSettings settings{
      .mode = neuron::Mode::kMultiplexed, .seed = 1, .std_errors = true};
  const auto undecided = neuron::simulate(make_plus_chain(2, 500), kHalfLevel, settings);
  EXPECT_TRUE(undecided.get_std_error(0, 0));
  EXPECT_FALSE(undecided.get_std_error(0, 1));
  EXPECT_TRUE(neuron::simulate(make_plus_chain(2, 500), {1, 1, {0}}, settings).get_std_error(0, 1));
}

// Two neurons that inhibit each other and excite themselves. The seed decides which one wins, and
// each run is then constant.
TEST(ErrorBars, AreNeverSmallOnALoopThatLatches) {
  neuron::Network network = make_plus_chain(2, 0);
  for (std::size_t n = 0; n < 2; ++n) {
    neuron::Neuron& neuron = network.neurons[n];
    neuron.sources = {1, 2};
    neuron.weights = n == 0 ? std::vector{1000, -1000} : std::vector{-1000, 1000};
    neuron.activation.window = 64;
  }
  const auto repeated = neuron::simulate(network, kHalfLevel, {.samples = 2000, .repeats = 24});
  const double spread = repeated.get_std_error(0, 0).value() * std::sqrt(24);
  ASSERT_GT(spread, 0.3);
  const auto small = neuron::simulate(network, kHalfLevel, {.samples = 20'000, .std_errors = true});
  EXPECT_NEAR(small.get_std_error(0, 0).value() / spread, 1, 0.33);
  EXPECT_FALSE(neuron::simulate(network, kHalfLevel, {.samples = 1'300'000, .std_errors = true})
                   .get_std_error(0, 0));
}

// Two outputs with opposite weights, and rows near the decision boundary. The shorter run uses
// other seeds, and the longer one resamples its batches.
TEST(ErrorBars, OfTheAccuracyMatchItsSpreadOverSeeds) {
  neuron::Network network = make_plus_chain(2, 400);
  network.neurons[1].sources = {0};
  network.neurons[1].weights = {-400};
  network.outputs = {0, 1};
  for (neuron::Neuron& neuron : network.neurons) neuron.activation.window = 64;
  neuron::Patterns patterns{200, 1, {}};
  for (std::size_t p = 0; p < patterns.count; ++p) patterns.levels.push_back(1048 + 10 * p);
  const neuron::Labels labels{{"n0", "n1"}, std::vector<std::size_t>(patterns.count, 0)};
  for (const std::uint64_t samples : {256, 2048}) {
    RunningStatistics accuracies;
    RunningStatistics errors;
    for (std::uint64_t seed = 1; seed <= kSeedCount; ++seed) {
      const neuron::Score score =
          neuron::measure_accuracy(network, patterns, labels, {.samples = samples, .seed = seed});
      accuracies.add_sample(score.accuracy);
      errors.add_sample(score.accuracy_std_error.value());
    }
    EXPECT_NEAR(std::log(errors.get_mean() / *accuracies.get_standard_deviation()), 0,
                std::log(1.5))
        << samples;
  }
}

}  // namespace
}  // namespace pulsesim::test
