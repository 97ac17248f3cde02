// The lane engine's plans, its checks of their assumptions, and its LFSR jumps.
#include "sim/logic/lanes/seed_jump.h"
#include "sim/neuron/lanes/lane_engine.h"
#include "tb/neuron/engines/jobs.h"

namespace pulsesim::test {
namespace {

using neuron::ChipKind;
using neuron::Plan;

std::uint64_t divide_up(std::uint64_t a, std::uint64_t b) { return (a + b - 1) / b; }

/// Fills in the plan's slice length and partitions, and executes it.
std::optional<neuron::Counts> complete_and_execute(const neuron::Job& job, Plan plan) {
  const neuron::JobAnalysis analysis(job, lanes::select_instruction_set());
  const std::uint64_t step = analysis.topology.cycle_clocks / analysis.encoder.period_clocks;
  plan.slice_periods = step * divide_up(analysis.period_count,
                                        step * (plan.segment_count * (plan.slice_count - 1) + 1));
  plan.partition_count =
      divide_up(job.patterns.count, plan.patterns_per_word * plan.words_per_task);
  plan.seconds = 1;
  Progress progress("test", 1);
  return neuron::execute_plan(analysis, plan, progress);
}

ChipKind pick_chip(SplitMix& random) {
  return random.next_below(2) == 0 ? ChipKind::k1995 : ChipKind::kPlus;
}

/// Observes a few instances, some perhaps twice, and counts in batches or by single pulses.
void randomize_counters(neuron::Job& job, SplitMix& random) {
  job.observed.resize(random.next_below(3));
  for (std::size_t& instance : job.observed)
    instance = random.next_below(job.board.instances.size());
  job.batch_samples = std::array{0, 1, 12, 48}[random.next_below(4)];
}

Plan make_random_layout(const neuron::Job& job, SplitMix& random) {
  Plan plan;
  plan.patterns_per_word = 1 + random.next_below(job.patterns.count);
  plan.words_per_task = 1 + random.next_below(3);
  plan.block_periods = 1 + random.next_below(5);
  plan.is_specialized = random.next_below(3) == 0;
  return plan;
}

TEST(Lanes, AnyTimeSlicedPlanGivesTheSameCounts) {
  for_random_cases(40, [](SplitMix& random) {
    neuron::Job job = random_job({pick_chip(random), 2, 3, false, 0, 16}, 1 + random.next_below(7),
                                 1 + random.next_below(500), random);
    Plan plan = make_random_layout(job, random);
    plan.slice_count = 2 + random.next_below(256 / plan.patterns_per_word - 1);
    plan.segment_count = 1 + random.next_below(3);
    plan.warmup_periods = job.warmup + 2;
    job.warmup += random.next_below(2) * random.next_below(1000);
    randomize_counters(job, random);
    const neuron::Counts expected = count_on("model", job);
    on_each_instruction_set([&] { EXPECT_EQ(complete_and_execute(job, plan), expected); });
  });
}

TEST(Lanes, LiveRangesGiveTheSameCounts) {
  for_random_cases(40, [](SplitMix& random) {
    neuron::Job job = random_job({pick_chip(random), 3, 10, false, random.next_below(4), 32},
                                 1 + random.next_below(3), 1 + random.next_below(200), random);
    Plan plan = make_random_layout(job, random);
    plan.uses_live_ranges = true;
    randomize_counters(job, random);
    const neuron::Counts expected = count_on("model", job);
    on_each_instruction_set([&] { EXPECT_EQ(complete_and_execute(job, plan), expected); });
  });
}

neuron::Job make_chain_job(std::size_t chip_count, int window, std::uint64_t sample_count) {
  SplitMix random(5);
  neuron::Network chain = make_random_network({ChipKind::kPlus, 1, chip_count, false, 1}, random);
  for (std::size_t index = 0; index < chip_count; ++index) {
    chain.neurons[index].sources = {index};
    chain.neurons[index].weights = {1500};
    chain.neurons[index].activation.window = window;
  }
  return neuron::make_job(neuron::make_board(chain), make_random_patterns(1, 1, random),
                          sample_count, 1);
}

// Because of its latency, each window of a chip overlaps two of its source's. So the time on which
// the last chip depends grows by one window for each layer, where the warm-up grows by two.
TEST(Lanes, LiveRangesGrowByOneWindowForEachLayer) {
  neuron::Job job = make_chain_job(600, 64, 256);
  job.observed = {599};
  const neuron::JobAnalysis analysis(job, lanes::select_instruction_set());
  for (std::size_t source = 1; source <= 600; ++source) {
    const auto [begin, end] = analysis.live_ranges[source];
    ASSERT_LE((end - begin) * analysis.samples_per_period, 256 + (604 - source) * 64) << source;
  }
}

TEST(Lanes, ChipsBeyondOneWordGiveTheSameCounts) {
  SplitMix random(6);
  const neuron::Job job = random_job({ChipKind::kPlus, 4, 530, false, 300, 4}, 1, 30, random);
  const neuron::Counts expected = count_on("model", job);
  on_each_instruction_set([&] { EXPECT_EQ(complete_and_execute(job, {}), expected); });
}

TEST(Lanes, DetectsAGuardThatContradictsTheLiveRanges) {
  neuron::Job job = make_chain_job(2, 64, 256);
  job.board.instances[1].window = 16;  // the chip's register still says 64
  EXPECT_EQ(complete_and_execute(job, {.uses_live_ranges = true}), std::nullopt);
  Progress progress("test", 1);
  EXPECT_EQ(neuron::count_pulses(job, progress), count_on("model", job));
}

TEST(Lanes, DetectsTimeSliceStateMismatch) {
  for (const ChipKind chip : {ChipKind::k1995, ChipKind::kPlus}) {
    SplitMix random(3);
    EXPECT_EQ(complete_and_execute(random_job({chip}, 1, 10'000, random), {.slice_count = 100}),
              std::nullopt);
  }
}

// A neuron that excites itself latches high at a random time, which differs by slice.
TEST(Lanes, ALoopThatRemembersIsRunUnsplit) {
  neuron::Network latch;
  latch.chip = ChipKind::kPlus;
  latch.outputs = {0};
  neuron::Activation step{16, neuron::Activation::kMaxGain, {}};
  std::fill(step.table.begin() + 8, step.table.end(), neuron::kFullLevel - 1);
  latch.neurons.push_back({"n", std::vector<std::size_t>(2, 0), {1500, 1500}, 1800, step});
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const neuron::Job job = neuron::make_job(neuron::make_board(latch), {1, 0, {}}, 100'000, seed);
    Progress progress("test", 1);
    const neuron::JobAnalysis analysis(job, lanes::select_instruction_set());
    EXPECT_TRUE(neuron::make_plan(analysis, neuron::TimeSlicing::kAllowed, 1).is_time_sliced());
    EXPECT_EQ(neuron::try_count_pulses(job, progress), std::nullopt);
    const neuron::Counts expected = count_on("model", job);
    EXPECT_EQ(neuron::count_pulses(job, progress), expected);
    EXPECT_EQ(count_on("lanes", job), expected);
  }
}

TEST(Lanes, ThePulseCounterDoesNotOverflow) {
  neuron::Network high;
  high.chip = ChipKind::kPlus;
  high.neurons.emplace_back().activation.table.fill(neuron::kFullLevel - 1);
  const neuron::Job job = neuron::make_job(neuron::make_board(high), {1, 0, {}}, 20'000, 0);
  const neuron::Counts expected = count_on("model", job);
  EXPECT_GT(expected[0], 19'900U);
  EXPECT_EQ(complete_and_execute(job, {}), expected);
}

// Maximal-length registers of 27 and 31 stages repeat after 2^27 - 1 and 2^31 - 1 clocks.
TEST(SeedJump, ReturnsToTheSeedAfterOnePeriod) {
  const lanes::InstructionSet set = lanes::select_instruction_set();
  const lanes::StagedDesign& chip = neuron::get_chip_design(ChipKind::k1995, set);
  const lanes::StagedDesign& encoder =
      neuron::get_encoder_design(ChipKind::k1995, neuron::EncoderKind::kIndependent, set);
  EXPECT_EQ(lanes::SeedJump(chip, (1U << 27) - 1)(1995), 1995U);
  EXPECT_EQ(lanes::SeedJump(encoder, (1U << 31) - 1)(1995), 1995U);
  for (const unsigned factor : {7, 73, 262'657}) {
    EXPECT_NE(lanes::SeedJump(chip, ((1U << 27) - 1) / factor)(1995), 1995U);
  }
}

}  // namespace
}  // namespace pulsesim::test
