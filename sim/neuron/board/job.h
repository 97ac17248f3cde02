// The input of an engine: one board, its patterns and the samples to count.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/neuron/board/board.h"
#include "sim/neuron/network/patterns.h"

namespace pulsesim::neuron {

constexpr std::uint64_t kMaxSamples = 1'000'000'000'000;

/// The period of the chips' 27-stage PRBS, in clocks. It is also the all-ones reset state.
constexpr std::uint32_t kChipPrbsPeriod = (1U << 27) - 1;

/// The states that the shift registers take from reset.
struct Seeds {
  std::uint32_t chips = 0;              ///< all chips share one
  std::vector<std::uint32_t> encoders;  ///< one for each input
};

/// Expands a user's seed. Seed 0 leaves the chips at their own reset state, all ones.
[[nodiscard]] Seeds derive_seeds(std::uint64_t seed, std::size_t input_count);

/// The same for the encoders that this board has.
[[nodiscard]] Seeds derive_seeds(std::uint64_t seed, const Board& board);

/// For each pattern the host resets and loads the board, discards `warmup` samples and counts
/// `samples` more. A pulse is read after the board's inverter, on the last clock of its sample.
struct Job {
  Board board;
  Patterns patterns;
  Seeds seeds;
  std::uint64_t warmup = 0;
  std::uint64_t samples = 0;

  /// If not 0, pulses are counted separately in batches. A new batch starts at each sample index
  /// (0 at reset) that is a multiple of `batch_samples`, so the first and last may be partial. It
  /// is a multiple of the samples in ChipDescriptor::unrolled_period, or 1 to record a short
  /// stream.
  std::uint64_t batch_samples = 0;

  /// The instances whose pulses are counted, in the order of their counters; empty means all.
  std::vector<std::size_t> observed{};

  [[nodiscard]] std::size_t get_observed_count() const {
    return observed.empty() ? board.instances.size() : observed.size();
  }
  [[nodiscard]] std::size_t get_observed_instance(std::size_t index) const {
    return observed.empty() ? index : observed[index];
  }

  /// The batch of a counted sample, whose `sample_index` is from warmup to warmup + samples - 1.
  [[nodiscard]] std::size_t get_batch_index(std::uint64_t sample_index) const {
    return batch_samples == 0 ? 0 : sample_index / batch_samples - warmup / batch_samples;
  }
  [[nodiscard]] std::size_t get_batch_count() const {
    return get_batch_index(warmup + samples - 1) + 1;
  }

  /// The size of this job's Counts, and an index into them.
  [[nodiscard]] std::size_t get_counter_count() const {
    return patterns.count * get_observed_count() * get_batch_count();
  }
  [[nodiscard]] std::size_t get_counter_index(std::size_t pattern, std::size_t observed_index,
                                              std::size_t batch) const {
    return (pattern * get_observed_count() + observed_index) * get_batch_count() + batch;
  }

  /// The clocks of one pattern, from 0 to the end of its last sample.
  [[nodiscard]] std::uint64_t clocks() const {
    return (warmup + samples) * get_descriptor(board.chip).sample_clocks;
  }

  /// The clock on which the first counted pulse is read.
  [[nodiscard]] std::int64_t first_count_clock() const {
    return (warmup + 1) * get_descriptor(board.chip).sample_clocks - 1;
  }

  /// The progress, in chips x patterns, that `clock_count` clocks of one pattern make.
  [[nodiscard]] double share_of(std::uint64_t clock_count) const {
    return static_cast<double>(clock_count) * board.instances.size() / clocks();
  }

  /// The interval at which a clock-by-clock engine reports progress and checks for Ctrl-C.
  [[nodiscard]] std::int64_t clocks_between_reports() const {
    return 1 + 100'000 / (board.instances.size() + board.inputs);
  }
};

/// A job whose warm-up is the board's settling time.
[[nodiscard]] Job make_job(Board board, Patterns patterns, std::uint64_t samples,
                           std::uint64_t seed);

/// A copy of `count` patterns from index `first` on.
[[nodiscard]] Patterns slice_patterns(const Patterns& patterns, std::size_t first,
                                      std::size_t count);

/// The numbers of high pulses, indexed by Job::get_counter_index(). By default that is
/// pattern * instance_count + instance.
using Counts = std::vector<std::uint64_t>;

}  // namespace pulsesim::neuron
