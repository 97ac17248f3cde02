// The statistics of fault simulation, on synthetic data with known distributions.
#include <gtest/gtest.h>

#include <vector>

#include "sim/logic/faults/bit_flipper.h"
#include "sim/neuron/faults/lead_comparison.h"

namespace pulsesim::test {
namespace {

using neuron::FaultEffect;
constexpr std::size_t kBatchCount = 16;
constexpr std::uint64_t kBatchSamples = 100;

std::vector<std::uint64_t> draw_batches(double density, SplitMix& random) {
  std::vector<std::uint64_t> counts(kBatchCount);
  for (std::size_t sample = 0; sample < kBatchCount * kBatchSamples; ++sample) {
    if (random.next_uniform() < density) ++counts[sample / kBatchSamples];
  }
  return counts;
}

/// The share of trials with `effect`, when a fault moves a winner from 0.6 to `faulty_density`
/// against a rival at 0.5, and all streams are independent.
double measure_effect_share(double faulty_density, FaultEffect effect) {
  constexpr int kTrialCount = 1000;
  const neuron::LeadComparison comparison(kBatchCount, kBatchSamples, 0.02);
  SplitMix random(1);
  double count = 0;
  for (int trial = 0; trial < kTrialCount; ++trial) {
    const std::array streams{draw_batches(0.6, random), draw_batches(0.5, random),
                             draw_batches(faulty_density, random), draw_batches(0.5, random)};
    if (comparison.compare({0.1, 0.001, true}, {streams[0], streams[1]},
                           {streams[2], streams[3]}) == effect)
      ++count;
  }
  return count / kTrialCount;
}

TEST(LeadComparison, KeepsItsFalseAlarmRateOnATie) {
  EXPECT_NEAR(measure_effect_share(0.5, FaultEffect::kHarmful), 0.02, 0.014);  // 3 standard errors
}

TEST(LeadComparison, DecidesLeadsOfSevenStandardErrors) {
  EXPECT_GT(measure_effect_share(0.375, FaultEffect::kHarmful), 0.99);
  EXPECT_GT(measure_effect_share(0.625, FaultEffect::kHarmless), 0.99);
}

TEST(LeadComparison, CancelsTheNoiseThatBothRunsShare) {
  // The expected lead is 16 pulses and the noise is 28. Each fault shifts every batch equally.
  const neuron::LeadComparison comparison(kBatchCount, kBatchSamples, 0.02);
  SplitMix random(2);
  const auto winner = draw_batches(0.51, random);
  const auto rival = draw_batches(0.5, random);
  for (const auto& [shift, expected] : {std::pair{1, FaultEffect::kHarmless},
                                        {-1, FaultEffect::kUndecided},
                                        {-2, FaultEffect::kHarmful}}) {
    auto faulty = winner;
    for (std::uint64_t& count : faulty) count += shift;
    EXPECT_EQ(comparison.compare({0.01, 0.0001, true}, {winner, rival}, {faulty, rival}), expected);
  }
}

TEST(BitFlipper, FlipsEachBitAtTheGivenRate) {
  constexpr std::uint64_t kFlipCycleCount = 100'000;
  faults::BitFlipper flipper(0.01, 3, 1);
  std::array<int, 3> flip_counts{};
  std::uint64_t simulated_count = 0;
  for (std::uint64_t cycle = 0; cycle < kFlipCycleCount; cycle += 50) {
    flipper.run_cycles(
        50,
        [&](std::uint64_t first, std::uint64_t count) {
          ASSERT_EQ(cycle + first, simulated_count);
          simulated_count += count;
        },
        [&](std::uint64_t bit) { ++flip_counts.at(bit); });
  }
  EXPECT_EQ(simulated_count, kFlipCycleCount);
  for (const int count : flip_counts) EXPECT_NEAR(count, 1000, 4 * std::sqrt(990));
}

}  // namespace
}  // namespace pulsesim::test
