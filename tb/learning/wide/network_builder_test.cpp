#include "sim/learning/wide/network_builder.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "sim/neuron/run/simulate.h"
#include "sim/support/random.h"
#include "tb/harness/sandbox.h"

namespace pulsesim::test {
namespace {

constexpr std::size_t kPatternCount = 128;

/// Uniform random inputs, and a sum of them whose standard deviation is about 2.
class WideNeuron : public testing::TestWithParam<std::size_t> {
 protected:
  WideNeuron() {
    const std::size_t fan_in = GetParam();
    SplitMix random(fan_in);
    empty_network.chip = neuron::ChipKind::kPlus;
    patterns = {kPatternCount, fan_in, {}};
    for (std::size_t i = 0; i < fan_in; ++i) {
      empty_network.inputs.push_back({"x" + std::to_string(i)});
      sum.terms.push_back({i, (2 * random.next_uniform() - 1) * 6 / std::sqrt(fan_in)});
    }
    for (std::size_t k = 0; k < kPatternCount * fan_in; ++k) {
      patterns.levels.push_back(neuron::density_to_level(random.next_uniform()));
    }
  }

  [[nodiscard]] double compute_sum(std::size_t pattern) const {
    double z = sum.bias;
    for (const auto& [source, weight] : sum.terms) {
      z += weight * (patterns.level(pattern, source) / 2048.0 - 1);
    }
    return z;
  }

  /// The RMS difference on the RTL between the output's real value and `function` of the sum.
  double measure_error(learning::NetworkBuilder builder, const learning::ScaledSource& output,
                       const std::function<double(double)>& function) {
    builder.add_output(output.source);
    network = std::move(builder).finish();
    const neuron::RunResult result = neuron::simulate(network, patterns, {.samples = 16'384});
    double square_sum = 0;
    for (std::size_t p = 0; p < kPatternCount; ++p) {
      const double value =
          output.scale * (2 * result.density(p, network.outputs[0]) - 1) + output.offset;
      square_sum += std::pow(value - function(compute_sum(p)), 2);
    }
    return std::sqrt(square_sum / kPatternCount);
  }

  [[nodiscard]] learning::NetworkBuilder make_builder() const {
    return {empty_network, learning::get_calibration_values(patterns), 1024};
  }

  neuron::Network empty_network, network;
  neuron::Patterns patterns;
  learning::WeightedSum sum{{}, 0.5};
};

double saturate_v(double v) { return std::clamp(v, -8.0, 8.0); }

TEST_P(WideNeuron, ComputesItsSumOnTheFewestChips) {
  learning::NetworkBuilder builder = make_builder();
  const std::size_t source = builder.add_neuron("y", sum, learning::make_linear_table());
  EXPECT_LT(measure_error(std::move(builder), {source, 8, 0}, saturate_v), 0.12);
  const std::map<std::size_t, std::size_t> chip_counts{
      {3, 1}, {16, 1}, {17, 3}, {256, 17}, {600, 43}};
  EXPECT_EQ(network.neurons.size(), chip_counts.at(GetParam()));
  EXPECT_EQ(network.neurons[network.outputs[0]].name, "y");
}

TEST_P(WideNeuron, ComputesARectifier) {
  const learning::ActivationFunction rectifier{[](double z) { return std::max(z, 0.0); }, 0};
  learning::NetworkBuilder builder = make_builder();
  const learning::ScaledSource output = builder.add_neuron("y", sum, rectifier);
  EXPECT_LT(measure_error(std::move(builder), output, rectifier.evaluate), 0.12);
}

TEST_P(WideNeuron, WorksWithoutCalibration) {
  learning::NetworkBuilder builder(empty_network, {}, 4096);
  const std::size_t source = builder.add_neuron("y", sum, learning::make_linear_table());
  EXPECT_LT(measure_error(std::move(builder), {source, 8, 0}, saturate_v), 0.6);
}

// The example of docs/formats.md. 4,096 windows leave a standard error of 0.006.
TEST(PlusFormula, IncludesTheNoiseOfTheWindow) {
  const neuron::Network network = neuron::read_network(source_path("tb/cases/fan16.toml"));
  const neuron::Patterns patterns{1, 16, std::vector<std::uint16_t>(16, neuron::kFullLevel / 2)};
  const double v = 3.98 * 129 / 256;
  const double sigma = 8 * 3.98 * std::sqrt(17.0 / 1024);
  EXPECT_NEAR(neuron::simulate(network, patterns, {.samples = 4096UL * 1024}).density(0, 0),
              1 / (1 + std::exp(-v / std::sqrt(1 + std::numbers::pi * sigma * sigma / 8))), 0.02);
}

INSTANTIATE_TEST_SUITE_P(FanIn, WideNeuron, testing::Values(3, 16, 17, 256, 600));

}  // namespace
}  // namespace pulsesim::test
