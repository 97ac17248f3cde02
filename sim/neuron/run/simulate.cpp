#include "sim/neuron/run/simulate.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/neuron/run/seed_run.h"
#include "sim/neuron/run/std_error.h"
#include "sim/support/error.h"
#include "sim/support/text.h"

namespace pulsesim::neuron {
namespace {

/// A run that is too short to resample measures the spread of its winners with this many more
/// seeds, if together they take at most this many chip clocks: a few seconds on `lanes`.
constexpr std::size_t kWinnerSeedCount = 12;
constexpr double kMaxWinnerSeedClocks = 3e11;

Winners find_winners(const Network& network, const RunResult& result) {
  Winners winners(result.patterns());
  for (std::size_t p = 0; p < winners.size(); ++p) winners[p] = result.winner(network, p);
  return winners;
}

/// Adds repeats 1 to N - 1 to `total`, which holds repeat 0.
void add_repeats(const Network& network, const Patterns& patterns, RunSettings settings,
                 Engine& engine, Progress& progress, RunResult& total) {
  const std::vector<std::uint64_t> seeds =
      derive_replica_seeds(settings.seed, settings.repeats - 1);
  std::vector<double> squared_deviations(total.counts.size());
  total.replica_winners.push_back(find_winners(network, total));
  for (const std::uint64_t seed : seeds) {
    settings.seed = seed;
    const RunResult repeat = run_one_seed(network, patterns, settings, engine, progress);
    total.replica_winners.push_back(find_winners(network, repeat));
    const auto previous_count = static_cast<double>(total.repeats++);
    for (std::size_t cell = 0; cell < total.counts.size(); ++cell) {
      // Welford's update.
      const double deviation = repeat.counts[cell] - total.counts[cell] / previous_count;
      squared_deviations[cell] += deviation * deviation * previous_count / (previous_count + 1);
      total.counts[cell] += repeat.counts[cell];
    }
  }
  const auto repeat_count = static_cast<double>(total.repeats);
  for (const double sum : squared_deviations) {
    total.std_errors.push_back(std::sqrt(sum / (repeat_count - 1) / repeat_count) / total.samples);
  }
  total.chip_clocks *= repeat_count;
}

void add_winners_of_other_seeds(const Network& network, const Patterns& patterns,
                                const RunSettings& settings, RunResult& result) {
  const double chips_at_once = settings.mode == Mode::kBoard ? network.neurons.size() : 1;
  const double clock_count = chips_at_once * patterns.count * result.latency_clocks;
  if (kWinnerSeedCount * clock_count > kMaxWinnerSeedClocks) return;

  Engine engine(kDefaultEngine);
  Progress progress("error bars", 1.0 * kWinnerSeedCount * patterns.count * network.neurons.size());
  result.replica_winners.push_back(find_winners(network, result));
  for (const std::uint64_t seed : derive_replica_seeds(settings.seed, kWinnerSeedCount)) {
    const RunSettings replica{
        .mode = settings.mode, .samples = settings.samples, .seed = seed, .outputs_only = true};
    result.replica_winners.push_back(
        find_winners(network, run_one_seed(network, patterns, replica, engine, progress)));
  }
}

}  // namespace

RunResult::RunResult(std::uint64_t sample_count, std::size_t neuron_count, Counts all_counts)
    : samples(sample_count),
      columns(neuron_count),
      column_count(neuron_count),
      counts(std::move(all_counts)) {
  std::ranges::iota(columns, 0);
}

std::optional<double> RunResult::get_std_error(std::size_t pattern, std::size_t neuron) const {
  if (std_errors.empty()) return std::nullopt;
  const float error = std_errors[get_cell_index(pattern, neuron)];
  return std::isnan(error) ? std::nullopt : std::optional<double>(error);
}

std::size_t RunResult::winner(const Network& network, std::size_t pattern) const {
  const auto get_ones = [&](std::size_t neuron) { return ones(pattern, neuron); };
  return std::ranges::max_element(network.outputs, {}, get_ones) - network.outputs.begin();
}

std::vector<std::vector<std::size_t>> compute_layers(const BoardTopology& topology) {
  std::vector<std::vector<std::size_t>> layers(*std::ranges::max_element(topology.layer) + 1);
  for (std::size_t n = 0; n < topology.layer.size(); ++n) layers[topology.layer[n]].push_back(n);
  return layers;
}

void check_run_size(const Network& network, std::size_t pattern_count,
                    const RunSettings& settings) {
  const auto check = [&](std::size_t width, const char* name) {
    if (pattern_count * width <= kMaxCells) return;
    throw InputError(fmt::format(
        "{} patterns by {} {} is more than the limit of {}; run at most {} patterns at a time",
        format_grouped(pattern_count), format_grouped(width), name, format_grouped(kMaxCells),
        format_grouped(kMaxCells / width)));
  };
  check(network.outputs.size(), "outputs");
  if (!settings.outputs_only) check(network.neurons.size(), "neurons");
  check(network.inputs.size(), "inputs");
  check(settings.repeats, "repeats");
}

RunResult simulate(const Network& network, const Patterns& patterns, const RunSettings& settings,
                   const JobObserver& observer) {
  check_run_size(network, patterns.count, settings);
  Engine engine(settings.engine);
  Progress progress("run", 1.0 * patterns.count * network.neurons.size() * settings.repeats);
  RunResult result;
  if (settings.repeats > 1) {
    RunSettings counts_only = settings;
    counts_only.std_errors = counts_only.winner_spread = false;
    result = run_one_seed(network, patterns, counts_only, engine, progress, observer);
    add_repeats(network, patterns, counts_only, engine, progress, result);
  } else {
    result = run_one_seed(network, patterns, settings, engine, progress, observer);
    if (settings.winner_spread && result.replica_winners.empty()) {
      add_winners_of_other_seeds(network, patterns, settings, result);
    }
  }
  result.engine = engine.get_status();
  result.seconds = progress.get_elapsed_seconds();
  return result;
}

}  // namespace pulsesim::neuron
