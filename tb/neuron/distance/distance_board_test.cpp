// Boards with distance chips: their file keys, their formula, and equal counts on every engine.
#include <gmock/gmock.h>

#include <cmath>

#include "sim/neuron/run/simulate.h"
#include "sim/support/random.h"

namespace pulsesim::test {
namespace {

neuron::Network parse_distance_network(const std::string& neuron_keys) {
  return neuron::parse_network(TextFile("net.toml", R"(chip = "distance"
inputs = ["x", "y"]
outputs = ["n"]
[[neuron]]
name = "n"
from = ["x", "y"]
)" + neuron_keys));
}

/// Distance and "plus" chips in turn, which read the inputs and each other, in loops too.
neuron::Network make_mixed_network(SplitMix& random) {
  neuron::Network network;
  network.chip = neuron::ChipKind::kPlus;
  network.inputs = {{"a"}, {"b"}, {"c"}};
  const std::size_t neuron_count = 1 + random.next_below(4);
  const bool has_loops = random.next_below(3) == 0;
  for (std::size_t n = 0; n < neuron_count; ++n) {
    neuron::Neuron& chip = network.neurons.emplace_back();
    if (n % 2 == 0) chip.chip = neuron::ChipKind::kDistance;
    chip.activation.window = 4 << random.next_below(4);
    for (std::uint16_t& point : chip.activation.table) point = random.next_below(4096);
    if (random.next_below(2) == 0) chip.distance.metric = neuron::Metric::kManhattan;
    for (std::size_t pin = 1 + random.next_below(neuron::kFanIn); pin > 0; --pin) {
      chip.sources.push_back(random.next_below(3 + (has_loops ? neuron_count : n)));
      chip.weights.push_back(neuron::center_to_weight(1.2 * random.next_uniform() - 0.1));
      chip.distance.widths.push_back(0.1 + random.next_uniform());
    }
    network.outputs.push_back(n);
  }
  return network;
}

TEST(DistanceBoard, AllEnginesGiveEqualCounts) {
  SplitMix random(16);
  for (std::uint64_t trial = 0; trial < 12; ++trial) {
    const neuron::Network network = make_mixed_network(random);
    const neuron::Patterns patterns{2, 3, {0, 4096, 1234, 3000, 77, 2048}};
    neuron::RunSettings settings{
        .engine = "model", .samples = trial % 4 == 0 ? 5000U : 67U, .seed = trial};
    const neuron::Counts expected = simulate(network, patterns, settings).counts;
    for (const std::string& engine : neuron::engine_names()) {
      settings.engine = engine;
      const neuron::RunResult result = simulate(network, patterns, settings);
      EXPECT_EQ(result.engine.name, engine) << result.engine.fallback_reason;
      EXPECT_EQ(result.counts, expected) << engine << ", trial " << trial;
    }
  }
}

TEST(DistanceBoard, OutputFollowsFormulaOverWidthRange) {
  for (const bool is_manhattan : {false, true}) {
    for (const double width : {0.003, 0.05, 1.0, 23.0}) {
      neuron::Network network =
          parse_distance_network("center = [0.25, 0.5]\nwidths = 1\nwindow = 4096");
      neuron::Neuron& chip = network.neurons[0];
      chip.distance = {
          is_manhattan ? neuron::Metric::kManhattan : neuron::Metric::kSquaredEuclidean,
          {width, 3 * width}};
      for (int k = 0; k < 17; ++k)
        chip.activation.table[k] = neuron::quantize_table_point(k / 16.0);
      const double offset = std::min(is_manhattan ? 2 * width : std::sqrt(2 * width), 0.5);
      const neuron::Patterns patterns{2,
                                      2,
                                      {1024, 2048, neuron::density_to_level(0.25 + offset),
                                       neuron::density_to_level(0.5 - offset)}};
      const neuron::RunResult result = simulate(network, patterns, {.samples = 2'000'000});
      const double u = std::pow(offset, is_manhattan ? 1 : 2) * (1 + 1 / 3.0) / width;
      EXPECT_EQ(result.ones(0, 0), 0U) << "a shared random number leaves no noise at the center";
      EXPECT_NEAR(8 * result.density(1, 0), u, 0.02 + 0.03 * u) << "width " << width;
    }
  }
}

TEST(DistanceKeys, SurviveWritingAndReading) {
  const neuron::Network network =
      parse_distance_network("center = [0.3, 1]\nwidths = [0.02, 5]\nmetric = \"Manhattan\"");
  const neuron::Neuron chip =
      neuron::parse_network(TextFile("copy.toml", format_network(network))).neurons[0];
  EXPECT_THAT(chip.weights, testing::ElementsAre(1229 - 2048, 2047));
  EXPECT_THAT(chip.distance.widths, testing::ElementsAre(0.02, 5));
  EXPECT_EQ(chip.distance.metric, neuron::Metric::kManhattan);
  EXPECT_EQ(chip.activation.table[2], 1507);  // 4096 / e
}

TEST(DistanceKeys, InvalidValuesNameTheirCause) {
  for (const auto& [keys, cause] : {std::pair{"widths = 1", "'center' is missing"},
                                    {"center = [0.5]\nwidths = 1", "1 values in 'center' but 2"},
                                    {"center = 1.5\nwidths = 1", "from 0 to 1"},
                                    {"center = 0.5\nwidths = 0", "from 0.001 to 1000"},
                                    {"weights = [1, 2]", "'weights' does not apply"},
                                    {"center = 0\nwidths = 1\nmetric = \"max\"", "metric must be"},
                                    {"chip = \"plus\"\ncenter = 0.5", "needs chip = \"distance\""},
                                    {"chip = \"1995\"", "cannot share a board"}}) {
    EXPECT_THAT([&] { parse_distance_network(keys); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace pulsesim::test
