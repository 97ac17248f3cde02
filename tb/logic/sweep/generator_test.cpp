// The bit-sliced generators and counters, against scalar arithmetic and probability.
#include <gtest/gtest.h>

#include <cmath>

#include "sim/logic/sweep/block_random.h"
#include "sim/logic/sweep/counters.h"
#include "sim/logic/sweep/generators.h"

namespace pulsesim::sweep {
namespace {

const lanes::InstructionSet kSet = lanes::select_instruction_set();

Threshold make_threshold(double density, unsigned lfsr_width = 0) {
  Threshold threshold;
  threshold.set_density(Block::fill(true), density, lfsr_width);
  return threshold;
}

/// [cycle * slot_count + slot]
std::vector<Block> generate_blocks(Generator& generator, std::size_t cycle_count,
                                   std::size_t slot_count = 1) {
  std::vector<Block> blocks(cycle_count * slot_count);
  generator.restart(5);
  generator.generate({blocks.data(), slot_count}, cycle_count);
  return blocks;
}

/// Expects the share of ones in `get_block(0 .. count - 1)` within five standard errors.
void expect_density(double density, std::size_t count, const auto& get_block) {
  double one_count = 0;
  for (std::size_t index = 0; index < count; ++index) one_count += get_block(index).count_ones();
  const double bit_count = count * kBlockLaneCount;
  EXPECT_NEAR(one_count / bit_count, density, 5 * std::sqrt(density * (1 - density) / bit_count));
}

TEST(Generators, RandomPulsesHaveTheirDensityAndAreIndependent) {
  constexpr std::size_t kCycleCount = 100'000;
  // Below 1/256, every pulse comes from the bits that are drawn in advance.
  for (const double density : {0.0, 1e-5, 0.003, 0.3, 0.5, 0.8125, 0.83203125, 0.999, 1.0}) {
    SCOPED_TRACE(density);
    const Threshold threshold = make_threshold(density);
    const auto pulses = generate_blocks(*make_random_encoder(kSet, {{0, &threshold}}), kCycleCount);
    expect_density(density, kCycleCount, [&](std::size_t cycle) { return pulses[cycle]; });
    if (density < 0.001) continue;
    for (const std::size_t lag : {1, 2, 7}) {
      expect_density(density * density, kCycleCount / 8,
                     [&](std::size_t pair) { return pulses[8 * pair] & pulses[8 * pair + lag]; });
    }
  }
}

TEST(Generators, CorrelatedStreamsAreNested) {
  const std::array densities{0.7, 0.3001, 0.3};
  const std::array thresholds{make_threshold(0.7), make_threshold(0.3001), make_threshold(0.3)};
  const auto pulses = generate_blocks(
      *make_random_encoder(kSet, {{0, &thresholds[0]}, {1, &thresholds[1]}, {2, &thresholds[2]}}),
      20'000, 3);
  for (std::size_t slot = 0; slot < 3; ++slot) {
    const auto get_pulses = [&](std::size_t cycle) { return pulses[3 * cycle + slot]; };
    expect_density(densities[slot], 20'000, get_pulses);
    if (slot == 0) continue;
    expect_density(0, 20'000, [&](std::size_t cycle) {
      return get_pulses(cycle) & ~pulses[3 * cycle + slot - 1];
    });
  }
  expect_density(0.0001, 20'000,
                 [&](std::size_t cycle) { return pulses[3 * cycle + 1] ^ pulses[3 * cycle + 2]; });
}

TEST(Generators, SparseBitsHaveTheirProbability) {
  const auto bits = generate_blocks(*make_sparse_generator(0, 3, 0.002), 10'000, 3);
  for (std::size_t slot = 0; slot < 3; ++slot) {
    expect_density(0.002, 10'000, [&](std::size_t cycle) { return bits[3 * cycle + slot]; });
  }
}

TEST(Generators, LfsrTakesStateOneOnceInEachPeriod) {
  for (unsigned width = kMinLfsrWidth; width <= 17; ++width) {
    const std::size_t period = (std::size_t{1} << width) - 1;
    const Threshold threshold = make_threshold(1.0 / period, width);
    Block seen;
    for (const Block& pulses :
         generate_blocks(*make_lfsr_encoder(kSet, {{0, &threshold}}, width), period)) {
      ASSERT_TRUE((seen & pulses).is_zero()) << width;
      seen |= pulses;
    }
    EXPECT_EQ(seen.count_ones(), kBlockLaneCount) << width;
  }
}

TEST(Generators, SobolDirectionsAreThePublishedOnes) {
  const auto directions = compute_sobol_directions(3, 4);
  EXPECT_EQ(directions[0], (std::vector{8U << 28, 4U << 28, 2U << 28, 1U << 28}));
  EXPECT_EQ(directions[1], (std::vector{8U << 28, 12U << 28, 10U << 28, 15U << 28}));
  EXPECT_EQ(directions[2], (std::vector{8U << 28, 12U << 28, 6U << 28, 9U << 28}));
}

TEST(Counters, MomentsEqualScalarSums) {
  constexpr std::size_t kWidth = 3;
  const std::array<Channel, kWidth> channels{{{0, 0}, {1, 2}, {2, 2, true}}};
  PulseCounters counters(kSet, channels, 2000);
  BlockRandom random(1);
  std::array<std::uint64_t, kBlockLaneCount> totals{};
  for (const std::size_t length : {1, 15, 16, 64, 37, 128, 1000, 512}) {
    std::vector<Block> bits(length * kWidth);
    // The long run of ones makes carries reach the top.
    for (Block& block : bits) block = length == 1000 ? Block::fill(true) : random();
    const BlockView view{bits.data(), kWidth};
    counters.add_cycles(view, length);
    Moments expected;
    for (std::size_t lane = 50; lane < 70; ++lane) {
      for (std::size_t cycle = 0; cycle < length; ++cycle) {
        const auto get_bit = [&](std::size_t slot) { return view[cycle, slot].get_lane(lane); };
        totals[lane] += get_bit(0) + 2 * (get_bit(1) && get_bit(2)) + 4 * !get_bit(2);
      }
      expected.sum += totals[lane];
      expected.square_sum += totals[lane] * totals[lane];
    }
    Planes planes;
    counters.read_total(0, kWidth, planes);
    const Moments moments = compute_moments(kSet, planes, Block::select_lanes(50, 70));
    EXPECT_EQ(moments.sum, expected.sum) << length;
    EXPECT_EQ(moments.square_sum, expected.square_sum) << length;
  }
}

}  // namespace
}  // namespace pulsesim::sweep
