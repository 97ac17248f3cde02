// The densities that silicon gave with the weights of the thesis's Table 6.4. The corrections in
// examples/table_6_6.toml are inferences, so the tests also show that they are needed.
#include <gtest/gtest.h>

#include "sim/neuron/run/comparison.h"
#include "tb/harness/sandbox.h"

namespace pulsesim::test {
namespace {

/// The bounds that Table 6.7 is held to. Silicon's own standard error is 0.00125.
constexpr double kMaxError = 0.007;
constexpr double kRms = 0.003;

neuron::Network read_corrected_network() {
  return neuron::read_network(source_path("examples/table_6_6.toml"));
}

neuron::Comparison::Summary compare_with_silicon(const neuron::Network& network,
                                                 std::uint64_t samples = 160'000) {
  const CsvTable table = neuron::read_pattern_table(source_path("examples/table_6_6.csv"), network);
  neuron::RunSettings settings;
  settings.samples = samples;
  return neuron::Comparison("silicon", table, network)
      .summarise(neuron::simulate(network, neuron::read_patterns(table, network), settings));
}

TEST(Table66, FitsWithTheInferredCorrections) {
  const neuron::Comparison::Summary fit = compare_with_silicon(read_corrected_network(), 1'600'000);
  EXPECT_EQ(fit.count, 24U);
  EXPECT_LE(fit.worst, kMaxError);
  EXPECT_LE(fit.rms, kRms);
}

TEST(Table66, DoesNotFitAsPrinted) {
  // 1542 for 1452 is too small a change to show. The scale of the rest of Table 6.4 implies it.
  neuron::Network network = read_corrected_network();
  network.neurons[1].weights[2] = -2048;
  EXPECT_GT(compare_with_silicon(network).worst, 3 * kMaxError);

  network = read_corrected_network();
  network.neurons[5].weights[1] = 2047;
  EXPECT_GT(compare_with_silicon(network).worst, 3 * kMaxError);

  network = read_corrected_network();
  for (std::size_t n = 2; n < 6; ++n) network.neurons[n].sources = {6, 7};  // n1 and n2
  EXPECT_GT(compare_with_silicon(network).worst, 3 * kMaxError);
}

}  // namespace
}  // namespace pulsesim::test
