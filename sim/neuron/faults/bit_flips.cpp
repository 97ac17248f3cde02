#include "sim/neuron/faults/bit_flips.h"

#include <algorithm>

#include "sim/neuron/faults/faulty_board.h"
#include "sim/neuron/faults/network_faults.h"
#include "sim/neuron/run/simulate.h"
#include "sim/support/parallel.h"
#include "sim/support/progress.h"
#include "sim/support/statistics.h"

namespace pulsesim::neuron {
namespace {

/// The index in Network::outputs of each pattern's winner, with independent flips in each.
std::vector<std::size_t> find_winners_with_flips(const Job& job, const Network& network,
                                                 const FlipSettings& settings) {
  const BoardModel board(job.board, job.seeds, network.outputs, settings.flip_rate);
  const std::size_t block_size = LaneLayout(job.patterns.count).pattern_capacity;
  const std::size_t block_count = (job.patterns.count + block_size - 1) / block_size;
  std::vector<std::size_t> winners(job.patterns.count);
  Progress progress("faults", static_cast<double>(block_count * (job.warmup + job.samples)));
  run_workers(block_count, 1.0, [&](WorkQueue& queue) {
    FaultyBoard simulation(board, job.patterns, {job.warmup, job.samples}, {});
    while (const std::optional<std::size_t> block = queue.try_pop()) {
      const std::size_t first = *block * block_size;
      simulation.run_block(
          first, [&](std::size_t count) { progress.advance(static_cast<double>(count)); },
          SplitMix(settings.seed)() + *block);
      for (std::size_t pattern = first; pattern < std::min(first + block_size, winners.size());
           ++pattern) {
        const auto count_pulses = [&](std::size_t neuron) {
          return simulation.get_counts(std::nullopt, pattern - first, neuron).front();
        };
        winners[pattern] =
            std::ranges::max_element(network.outputs, {}, count_pulses) - network.outputs.begin();
      }
    }
  });
  return winners;
}

}  // namespace

FlipImpact measure_flip_impact(const Network& network, const Patterns& patterns,
                               const std::optional<Labels>& labels, const FlipSettings& settings) {
  constexpr std::size_t kMinTrialCount = 256;
  check_impact_size(network, patterns.count);
  const auto start = std::chrono::steady_clock::now();
  Board board = make_board(network);
  RunSettings run_settings;
  run_settings.samples =
      settings.sample_count != 0 ? settings.sample_count : get_default_sample_count(board);
  run_settings.seed = settings.seed;
  run_settings.outputs_only = true;
  const RunResult fault_free = simulate(network, patterns, run_settings);

  Patterns trials{0, patterns.inputs, {}};
  for (; trials.count < kMinTrialCount; trials.count += patterns.count)
    trials.levels.append_range(patterns.levels);
  const Job job =
      make_job(std::move(board), std::move(trials), run_settings.samples, settings.seed);
  const std::vector<std::size_t> winners = find_winners_with_flips(job, network, settings);

  RunningStatistics correct_without, correct_with, losses, changes;
  for (std::size_t trial = 0; trial < winners.size(); ++trial) {
    const std::size_t pattern = trial % patterns.count;
    const std::size_t expected = fault_free.winner(network, pattern);
    const std::size_t label = labels ? labels->of_pattern[pattern] : expected;
    if (label == Labels::kUnlabeled) continue;
    const double without_flips = expected == label ? 1 : 0;
    const double with_flips = winners[trial] == label ? 1 : 0;
    correct_without.add_sample(without_flips);
    correct_with.add_sample(with_flips);
    losses.add_sample(without_flips - with_flips);
    changes.add_sample(winners[trial] != expected ? 1 : 0);
  }
  return {run_settings.samples,
          patterns.count - (labels ? labels->unlabeled_count : 0),
          losses.get_count(),
          correct_without.get_mean(),
          correct_with.get_mean(),
          losses.get_standard_error().value_or(0),
          changes.get_mean(),
          std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()};
}

}  // namespace pulsesim::neuron
