#include "sim/neuron/faults/network_faults.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "sim/neuron/faults/expected_winners.h"
#include "sim/neuron/faults/faulty_board.h"
#include "sim/support/progress.h"
#include "sim/support/tasks.h"
#include "sim/support/text.h"

namespace pulsesim::neuron {
namespace {

/// The probability that a harmless fault is called harmful, over all patterns, outputs and rounds.
constexpr double kFalseAlarmRate = 0.05;

std::uint64_t get_longest_window(const Board& board) {
  return std::ranges::max(board.instances, {}, &ChipInstance::window).window;
}

/// Runs of increasing length. Only the faults that one leaves undecided enter the next.
std::vector<CountSchedule> plan_rounds(const Board& board, std::uint64_t max_sample_count) {
  constexpr std::size_t kMaxBatchCount = 16;
  constexpr std::uint64_t kMinEarlyBatchSamples = 32;
  // A batch is a multiple of the window, within which pulses are correlated.
  const std::uint64_t window = get_longest_window(board);
  const std::uint64_t warmup = analyze_topology(board).settling_samples;
  if (max_sample_count < 2 * window) return {{warmup, max_sample_count, 1}};
  const std::size_t batch_count =
      std::min<std::uint64_t>(kMaxBatchCount, max_sample_count / window);
  std::vector<CountSchedule> rounds{
      {warmup, max_sample_count / batch_count / window * window, batch_count}};
  for (;;) {
    const CountSchedule shorter{warmup, rounds.front().batch_samples / 4 / window * window,
                                batch_count};
    if (shorter.batch_samples < kMinEarlyBatchSamples || shorter.get_sample_count() < warmup)
      return rounds;
    rounds.insert(rounds.begin(), shorter);
  }
}

/// In a random order, so that the first block is representative even of sorted data.
Patterns shuffle_patterns(Patterns patterns) {
  SplitMix random(0);
  const auto get_row = [&](std::size_t row) {
    return std::span(patterns.levels).subspan(row * patterns.inputs, patterns.inputs);
  };
  for (std::size_t count = patterns.count; count > 1; --count) {
    const std::size_t other = random.next_below(count);
    if (other != count - 1) std::ranges::swap_ranges(get_row(count - 1), get_row(other));
  }
  return patterns;
}

/// Splits the undecided trials into tasks that fill one word of lanes, or else the memory budget.
std::vector<std::vector<FaultTrial*>> plan_tasks(const BoardModel& board,
                                                 std::vector<FaultTrial>& trials) {
  constexpr std::size_t kMaxConeChipCount = 16'384;
  const std::size_t lane_count = faults::get_lane_count();
  const std::size_t chip_count = board.board.instances.size();
  const std::size_t capacity = chip_count < lane_count / 2 ? lane_count - chip_count : lane_count;
  std::vector<std::vector<FaultTrial*>> tasks;
  std::map<std::size_t, std::size_t> cone_sizes;
  std::size_t cone_chip_count = 0;
  for (FaultTrial& trial : trials) {
    if (trial.effect != FaultEffect::kUndecided) continue;
    const auto [cone, is_new] = cone_sizes.try_emplace(trial.location.instance);
    if (is_new) cone->second = board.list_fanout_cone(board.board.inputs + cone->first).size();
    if (tasks.empty() || tasks.back().size() == capacity || cone_chip_count > kMaxConeChipCount) {
      tasks.emplace_back();
      cone_chip_count = 0;
    }
    tasks.back().push_back(&trial);
    cone_chip_count += cone->second;
  }
  return tasks;
}

struct Round {
  /// Gives each trial its effect. A trial stops after the first block that shows it harmful.
  void run_trials(const std::vector<FaultTrial*>& trials, Progress& progress) const {
    std::vector<BoardFault> faults;
    for (FaultTrial* const trial : trials) {
      faults.push_back(trial->location);
      trial->effect = FaultEffect::kHarmless;
    }
    FaultyBoard simulation(board, patterns, schedule, faults);
    for (std::size_t first = 0; first < patterns.count; first += simulation.get_block_size()) {
      const std::size_t count = std::min(simulation.get_block_size(), patterns.count - first);
      simulation.run_block(first, [&](std::size_t sample_count) {
        progress.advance(static_cast<double>(count * sample_count * trials.size()));
      });
      for (std::size_t fault = 0; fault < trials.size(); ++fault) {
        FaultTrial& trial = *trials[fault];
        if (trial.effect == FaultEffect::kHarmful) continue;
        for (std::size_t pattern = 0; pattern < count; ++pattern) {
          const FaultEffect effect =
              classify_pattern(simulation, fault, pattern, winners[first + pattern]);
          trial.effect = std::max(trial.effect, effect);
          if (effect == FaultEffect::kHarmful) ++trial.changed_pattern_count;
        }
        if (trial.effect == FaultEffect::kHarmful) simulation.drop_fault(fault);
      }
    }
  }

  FaultEffect classify_pattern(const FaultyBoard& simulation, std::size_t fault,
                               std::size_t pattern, const ExpectedWinner& winner) const {
    FaultEffect effect = FaultEffect::kHarmless;
    for (const ExpectedWinner::Rival& rival : winner.rivals) {
      const auto get_pair = [&](std::optional<std::size_t> index) {
        return PairCounts{simulation.get_counts(index, pattern, winner.neuron),
                          simulation.get_counts(index, pattern, rival.neuron)};
      };
      effect =
          std::max(effect, comparison.compare(rival.lead, get_pair(std::nullopt), get_pair(fault)));
    }
    return effect;
  }

  const BoardModel& board;
  const Patterns& patterns;
  const std::vector<ExpectedWinner>& winners;
  CountSchedule schedule;
  LeadComparison comparison;
};

/// Scales one block's count from its trials to all of its observable faults, and adds it to `sum`.
void extrapolate_count(const BlockImpact& block, CountEstimate& count, CountEstimate& sum) {
  const auto population = static_cast<double>(block.observable_count);
  const auto trial_count = static_cast<double>(block.trial_count);
  const auto sampled_count = static_cast<double>(count.sampled_count);
  count.total = block.trial_count == 0 ? 0 : population * sampled_count / trial_count;
  // The Agresti-Coull interval, which is not empty when all trials agree.
  const double share = (sampled_count + 2) / (trial_count + 4);
  count.variance =
      population * (population - trial_count) * share * (1 - share) / (trial_count + 4);
  sum = {sum.sampled_count + count.sampled_count, sum.total + count.total,
         sum.variance + count.variance};
}

void summarize_trials(const FaultSample& sample, Impact& impact) {
  for (const FaultStratum& block : sample.blocks) impact.blocks.push_back({block});
  for (const FaultTrial& trial : sample.trials) {
    BlockImpact& block = impact.blocks[trial.block];
    ++block.trial_count;
    if (trial.effect == FaultEffect::kHarmful) ++block.harmful.sampled_count;
    if (trial.effect == FaultEffect::kUndecided) ++block.undecided.sampled_count;
  }
  impact.total.name = "all";
  for (BlockImpact& block : impact.blocks) {
    impact.total.fault_count += block.fault_count;
    impact.total.observable_count += block.observable_count;
    impact.total.trial_count += block.trial_count;
    extrapolate_count(block, block.harmful, impact.total.harmful);
    extrapolate_count(block, block.undecided, impact.total.undecided);
  }
  std::ranges::stable_sort(impact.blocks, std::greater{},
                           [](const BlockImpact& block) { return block.harmful.total; });
}

}  // namespace

std::uint64_t get_default_sample_count(const Board& board) {
  return get_descriptor(board.chip).has_activation
             ? std::max<std::uint64_t>(1024, 8 * get_longest_window(board))
             : 16'000;
}

void check_impact_size(const Network& network, std::size_t pattern_count) {
  if (network.outputs.size() < 2) {
    throw InputError(
        "the network has one output, which always wins; list at least two in 'outputs'");
  }
  const auto check = [](std::size_t count, std::size_t limit, const char* unit) {
    if (count <= limit) return;
    throw InputError(fmt::format("there are {} {}; fault simulation takes at most {}",
                                 format_grouped(count), unit, format_grouped(limit)));
  };
  check(network.neurons.size(), kMaxFaultNeurons, "neurons");
  check(pattern_count, kMaxFaultPatterns, "patterns");
  check(pattern_count * network.outputs.size(), kMaxFaultOutputCells, "patterns x outputs");
}

Impact measure_impact(const Network& network, const Patterns& patterns,
                      const ImpactSettings& settings) {
  check_impact_size(network, patterns.count);
  const auto start = std::chrono::steady_clock::now();
  const Job job = make_job(make_board(network), shuffle_patterns(patterns), 1, settings.seed);
  const BoardModel board(job.board, job.seeds, network.outputs);
  FaultSample sample = draw_fault_sample(board, settings.max_trial_count, settings.seed);
  const std::vector<CountSchedule> schedules =
      plan_rounds(job.board, settings.max_sample_count != 0 ? settings.max_sample_count
                                                            : get_default_sample_count(job.board));

  Impact impact;
  impact.max_sample_count = schedules.back().get_sample_count();
  impact.pattern_count = patterns.count;
  const double comparison_rate =
      kFalseAlarmRate /
      static_cast<double>(patterns.count * (network.outputs.size() - 1) * schedules.size());
  const std::vector<ExpectedWinner> winners = find_expected_winners(
      network, job.patterns, impact.max_sample_count, settings.seed, comparison_rate);
  impact.tied_pattern_count = std::ranges::count_if(winners, [&](const ExpectedWinner& winner) {
    return winner.rivals.size() + 1 < network.outputs.size();
  });
  impact.min_lead = std::llround(std::ranges::min(winners, {}, &ExpectedWinner::min_lead).min_lead *
                                 static_cast<double>(impact.max_sample_count));

  for (const CountSchedule& schedule : schedules) {
    const Round round{board,
                      job.patterns,
                      winners,
                      schedule,
                      {schedule.batch_count, schedule.batch_samples, comparison_rate}};
    const std::vector<std::vector<FaultTrial*>> tasks = plan_tasks(board, sample.trials);
    const auto trial_count =
        std::ranges::count(sample.trials, FaultEffect::kUndecided, &FaultTrial::effect);
    Progress progress("faults",
                      static_cast<double>(trial_count * patterns.count) *
                          static_cast<double>(schedule.warmup + schedule.get_sample_count()));
    run_tasks(tasks.size(), [&](std::size_t task) { round.run_trials(tasks[task], progress); });
  }

  summarize_trials(sample, impact);
  impact.trials = std::move(sample.trials);
  for (std::size_t device = job.board.inputs; const ChipInstance& instance : job.board.instances) {
    impact.circuits.try_emplace(instance.chip, board.get_model(device++).circuit);
  }
  impact.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return impact;
}

}  // namespace pulsesim::neuron
