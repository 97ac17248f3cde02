// Every engine gives the same pulse counts.
#include <array>

#include "sim/neuron/chip/chip_descriptor.h"
#include "tb/neuron/engines/jobs.h"

namespace pulsesim::test {
namespace {

class Engines : public testing::TestWithParam<neuron::ChipKind> {
 protected:
  static void expect_lanes_count(const neuron::Job& job, const neuron::Counts& expected) {
    on_each_instruction_set([&] { EXPECT_EQ(count_on("lanes", job), expected); });
  }

  /// Takes a number for the 1995 chip. A "plus" sample is shorter, and its windows need more.
  static std::uint64_t scale_samples(std::uint64_t samples) {
    return samples * 80 / neuron::get_descriptor(GetParam()).sample_clocks;
  }
};

TEST_P(Engines, AllFourAgreeOnRandomBoards) {
  for_random_cases(40, [](SplitMix& random) {
    constexpr std::array<std::uint64_t, 10> kSamples{1, 2, 3, 4, 7, 11, 63, 64, 65, 257};
    const Shape shape{
        GetParam(), random.next_below(5), 1 + random.next_below(5), random.next_below(3) == 0, 0,
        16};
    neuron::Job job =
        random_job(shape, 1 + random.next_below(3), kSamples[random.next_below(10)], random);
    job.batch_samples = std::array{0, 0, 1, 12}[random.next_below(4)];
    if (random.next_below(4) == 0) job.observed = {shape.neurons - 1};
    const neuron::Counts expected = count_on("verilator", job);
    EXPECT_EQ(count_on("systemc", job), expected);
    EXPECT_EQ(count_on("model", job), expected);
    expect_lanes_count(job, expected);
  });
}

TEST_P(Engines, LanesAgreeWithVerilatorOnRunsThatAreSplitInTime) {
  for_random_cases(6, [](SplitMix& random) {
    const Shape shape{GetParam(), 1 + random.next_below(3), 1 + random.next_below(3),
                      random.next_below(3) == 0};
    const neuron::Job job = random_job(shape, 1 + random.next_below(2),
                                       scale_samples(2000 + random.next_below(9000)), random);
    expect_lanes_count(job, count_on("verilator", job));
  });
}

TEST_P(Engines, LanesAgreeOnMorePatternsOrChipsThanAWordHolds) {
  SplitMix random(1);
  const neuron::Job patterns =
      random_job({GetParam(), 3, 2, false, 0, 4}, 1100, scale_samples(5), random);
  expect_lanes_count(patterns, count_on("model", patterns));
  const neuron::Job chips =
      random_job({GetParam(), 20, 520, false, 260, 4}, 2, scale_samples(7), random);
  expect_lanes_count(chips, count_on("model", chips));
}

// No clocked engine can follow this far. Words of different widths slice the time at different
// clocks, so they check each other's jumps.
TEST_P(Engines, InstructionSetsAgreeOnBillionsOfClocks) {
  SplitMix random(2);
  const neuron::Job job =
      random_job({GetParam(), 2, 2, false, 0, 4096}, 1, scale_samples(20'000'003), random);
  expect_lanes_count(job, count_on("lanes", job));
}

INSTANTIATE_TEST_SUITE_P(Chips, Engines,
                         testing::Values(neuron::ChipKind::k1995, neuron::ChipKind::kPlus),
                         [](const auto& test) {
                           return std::string(neuron::get_descriptor(test.param).name);
                         });

}  // namespace
}  // namespace pulsesim::test
