#include "sim/neuron/run/loop_error.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/neuron/engines/engine.h"
#include "sim/neuron/run/std_error.h"

namespace pulsesim::neuron {
namespace {

/// Full-length replicas, and the largest run that gets them, in chips x samples: for one pattern,
/// and over all patterns.
constexpr std::size_t kReplicaCount = 16;
constexpr double kMaxReplicaSamples = 2.5e6;
constexpr double kMaxTotalReplicaSamples = 1e7;

/// A pilot discards one period and counts the next. The period is the longest of these.
constexpr std::size_t kPilotCount = 8;
constexpr std::uint64_t kMinPilotWindows = 6;
constexpr std::uint64_t kMinPilotSamples = 240;
constexpr std::uint64_t kRunToPilotRatio = 400;

/// Limits in standard deviations: on the pilots' RMS distance from the run's density, on the lag-1
/// autocorrelation of the batches, and on any one batch.
constexpr double kMaxPilotDistance = 2;
constexpr double kMaxAutocorrelation = 2.3;
constexpr double kMaxBatchDistance = 3.6;

std::vector<bool> find_loop_fanout(const Board& board, const BoardTopology& topology) {
  std::vector<bool> is_in_fanout(board.instances.size());
  for (const std::size_t s : topology.looped) is_in_fanout[s] = true;
  for (const std::size_t s : topology.order) {
    for (const std::size_t source : board.instances[s].sources) {
      if (source >= board.inputs && is_in_fanout[source - board.inputs]) is_in_fanout[s] = true;
    }
  }
  return is_in_fanout;
}

/// Rejects oscillation, drift, a transient and a rare jump between states.
bool are_batches_independent(std::span<const std::uint64_t> batches) {
  const auto count = static_cast<double>(batches.size());
  const double mean = std::reduce(batches.begin(), batches.end()) / count;
  double squares = 0;
  double max_square = 0;
  double lag_products = 0;
  for (std::size_t b = 0; b < batches.size(); ++b) {
    const double deviation = batches[b] - mean;
    squares += deviation * deviation;
    max_square = std::max(max_square, deviation * deviation);
    if (b > 0) lag_products += deviation * (batches[b - 1] - mean);
  }
  return std::abs(lag_products + squares / count) <=
             kMaxAutocorrelation * squares / std::sqrt(count) &&
         max_square <= kMaxBatchDistance * kMaxBatchDistance * squares / count;
}

}  // namespace

void correct_loop_errors(const Job& job, const BoardTopology& topology, const Counts& counts,
                         std::uint64_t seed, std::size_t total_pattern_count,
                         std::span<float> errors) {
  const std::size_t chip_count = job.board.instances.size();
  const double chip_samples = 1.0 * chip_count * (job.warmup + job.samples);
  const bool has_full_replicas = chip_samples <= kMaxReplicaSamples &&
                                 chip_samples * total_pattern_count <= kMaxTotalReplicaSamples;
  Job replica_job = job;
  replica_job.batch_samples = 0;
  if (!has_full_replicas) {
    replica_job.warmup = replica_job.samples = std::max(
        {kMinPilotWindows * topology.max_window, kMinPilotSamples, job.samples / kRunToPilotRatio});
  }
  std::vector<Seeds> seeds;
  for (const std::uint64_t other :
       derive_replica_seeds(seed, has_full_replicas ? kReplicaCount : kPilotCount)) {
    seeds.push_back(derive_seeds(other, job.board));
  }
  Progress progress("error bars", 1.0 * seeds.size() * errors.size());
  const std::vector<Counts> replicas =
      Engine(kDefaultEngine).count_replicas(replica_job, seeds, progress);

  const std::vector<bool> is_in_fanout = find_loop_fanout(job.board, topology);
  std::vector<std::uint64_t> values;
  for (std::size_t cell = 0; cell < errors.size(); ++cell) {
    if (!is_in_fanout[cell % chip_count]) continue;
    const std::uint64_t ones = sum_batches(job, counts, cell);
    values.clear();
    for (const Counts& replica : replicas) values.push_back(replica[cell]);
    if (has_full_replicas) {
      values.push_back(ones);
      errors[cell] = estimate_deviation(values) / job.samples;
      continue;
    }
    // In pulses. One more pulse of variance allows for a pilot that expects almost none.
    const double expected = 1.0 * ones * replica_job.samples / job.samples;
    const double variance =
        1 + 1.0 * errors[cell] * errors[cell] * job.samples * replica_job.samples;
    double squares = 0;
    for (const std::uint64_t value : values) squares += (value - expected) * (value - expected);
    if (squares / values.size() > kMaxPilotDistance * kMaxPilotDistance * variance ||
        !are_batches_independent(get_full_batches(job, counts, cell))) {
      errors[cell] = kUnknownError;
    }
  }
}

}  // namespace pulsesim::neuron
