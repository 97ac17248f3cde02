// The chip-per-lane engine and the fallback, against clock-by-clock engines.
#include <gtest/gtest-spi.h>

#include <array>

#include "sim/neuron/lanes/chip_designs.h"
#include "sim/neuron/lanes/chip_lane_engine.h"
#include "tb/neuron/engines/jobs.h"

namespace pulsesim::test {
namespace {

void expect_chip_lane_counts(const neuron::Job& job, const char* reference_engine) {
  const std::vector seeds{job.seeds, neuron::derive_seeds(99, job.board)};
  Progress progress("test", 1);
  const auto expected = neuron::Engine(reference_engine).count_replicas(job, seeds, progress);
  on_each_instruction_set(
      [&] { EXPECT_EQ(neuron::count_with_chip_lanes(job, seeds, progress), expected); });
}

TEST(ChipLanes, AgreeWithVerilatorOnRandomBoardsAndBatches) {
  for_random_cases(12, [](SplitMix& random) {
    const Shape shape{neuron::ChipKind::kPlus, random.next_below(4), 1 + random.next_below(10),
                      random.next_below(2) == 0};
    neuron::Job job =
        random_job(shape, 1 + random.next_below(2), 1 + random.next_below(1500), random);
    job.batch_samples = std::array{0, 1, 4, 64}[random.next_below(4)];
    expect_chip_lane_counts(job, "verilator");
  });
}

TEST(ChipLanes, AgreeAcrossSeveralBlocksOfTimeSlices) {
  SplitMix random(3);
  expect_chip_lane_counts(random_job({neuron::ChipKind::kPlus, 2, 2, true}, 1, 40'001, random),
                          "verilator");
}

TEST(ChipLanes, AgreeOnMoreChipsAndInputsThanAWordHolds) {
  SplitMix random(4);
  neuron::Job job = random_job({neuron::ChipKind::kPlus, 530, 530, true, 0, 8}, 1, 41, random);
  job.warmup = 2;
  expect_chip_lane_counts(job, "model");
}

TEST(Fallback, VerilatorRunsAndIsReportedWhenTheLaneCompilerRejectsAChip) {
  SplitMix random(5);
  const neuron::Job job = random_job({neuron::ChipKind::kPlus, 2, 2}, 2, 50, random);
  neuron::set_chip_rejection(neuron::ChipKind::kPlus, "a proof failed");
  Progress progress("test", 1);
  neuron::Engine counting("lanes");
  neuron::Engine learning("lanes");
  const neuron::Counts counts = counting.count_pulses(job, progress);
  EXPECT_NE(learning.create_array(job.board.instances, {1, 2}), nullptr);
  EXPECT_NONFATAL_FAILURE(count_on("lanes", job), "a proof failed");
  neuron::set_chip_rejection(neuron::ChipKind::kPlus, "");

  EXPECT_EQ(counts, count_on("lanes", job));
  for (const neuron::EngineStatus& status : {counting.get_status(), learning.get_status()}) {
    EXPECT_EQ(status.name, "verilator");
    EXPECT_EQ(status.fallback_reason, "a proof failed");
  }
}

}  // namespace
}  // namespace pulsesim::test
