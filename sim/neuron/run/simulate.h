// Runs a network on its patterns, as a board or on one multiplexed chip.
//
//   const RunResult result = simulate(network, patterns, {.samples = 100'000, .std_errors = true});
//   const double density = result.density(pattern, neuron);
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/neuron/board/job.h"
#include "sim/neuron/engines/engine.h"
#include "sim/neuron/network/network.h"
#include "sim/neuron/network/patterns.h"

namespace pulsesim::neuron {

/// The limit on patterns times the largest of stored neurons, inputs and repeats.
constexpr std::uint64_t kMaxCells = 100'000'000;
constexpr std::uint64_t kMaxRepeats = 100'000;

enum class Mode { kBoard, kMultiplexed };

struct RunSettings {
  Mode mode = Mode::kBoard;
  std::string engine = kDefaultEngine;
  std::uint64_t samples = 160'000;
  std::uint64_t seed = 0;
  std::uint64_t repeats = 1;   ///< runs with independent seeds, of which the first is `seed`
  bool std_errors = false;     ///< measure each density's standard error; repeats always do
  bool outputs_only = false;   ///< store the results of Network::outputs alone
  bool winner_spread = false;  ///< fill RunResult::replica_winners; repeats always do
};

struct RunSummary {
  EngineStatus engine;
  std::uint64_t warmup_clocks = 0;   ///< of one pattern: the clocks that are not counted
  std::uint64_t latency_clocks = 0;  ///< of one pattern: all clocks up to its result
  double chip_clocks = 0;  ///< of the counted samples, over all chips, patterns and repeats
  double seconds = 0;
};

/// For each pattern, the index in Network::outputs of the output with the most pulses.
using Winners = std::vector<std::uint32_t>;

struct RunResult : RunSummary {
  static constexpr std::size_t kNotStored = ~std::size_t{0};

  RunResult() = default;

  /// One run's counts of every neuron: [pattern * neuron_count + neuron].
  RunResult(std::uint64_t sample_count, std::size_t neuron_count, Counts all_counts);

  std::uint64_t samples = 0;  ///< in each repeat
  std::uint64_t repeats = 1;
  std::vector<std::size_t> columns;  ///< for each neuron, or kNotStored
  std::size_t column_count = 0;
  Counts counts;                  ///< [pattern * column_count + column], summed over the repeats
  std::vector<float> std_errors;  ///< indexed as `counts`, NaN where unknown; empty unless measured

  /// The winners of each repeat. A single run has instead those of other seeds or of bootstrap
  /// resamples, which show how much the winners depend on the seed; or none, if it cannot tell.
  std::vector<Winners> replica_winners;

  [[nodiscard]] std::size_t patterns() const { return counts.size() / column_count; }
  [[nodiscard]] std::size_t get_cell_index(std::size_t pattern, std::size_t neuron) const {
    return pattern * column_count + columns[neuron];
  }
  [[nodiscard]] std::uint64_t ones(std::size_t pattern, std::size_t neuron) const {
    return counts[get_cell_index(pattern, neuron)];
  }
  [[nodiscard]] double density(std::size_t pattern, std::size_t neuron) const {
    return static_cast<double>(ones(pattern, neuron)) / static_cast<double>(samples * repeats);
  }

  /// The standard deviation of density() over seeds, or nothing if the run cannot tell.
  [[nodiscard]] std::optional<double> get_std_error(std::size_t pattern, std::size_t neuron) const;

  /// The index in Network::outputs of the output with the most pulses; the first on a tie.
  [[nodiscard]] std::size_t winner(const Network& network, std::size_t pattern) const;
};

/// Receives each job of the first repeat before it runs: the whole board, or one layer of a
/// multiplexed run. `neurons` has the network's index of each of the job's chips.
using JobObserver = std::function<void(const Job& job, const std::vector<std::size_t>& neurons)>;

/// The instances of each layer of a board without loops.
[[nodiscard]] std::vector<std::vector<std::size_t>> compute_layers(const BoardTopology& topology);

/// Throws InputError if a run of that many patterns would exceed kMaxCells.
void check_run_size(const Network& network, std::size_t pattern_count,
                    const RunSettings& settings = {});

/// Throws InputError for a run that is too large, or a multiplexed one with a loop.
[[nodiscard]] RunResult simulate(const Network& network, const Patterns& patterns,
                                 const RunSettings& settings, const JobObserver& observer = {});

}  // namespace pulsesim::neuron
