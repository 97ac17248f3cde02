#include "sim/neuron/run/std_error.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "sim/support/random.h"
#include "sim/support/statistics.h"

namespace pulsesim::neuron {
namespace {

constexpr std::uint64_t kTargetBatchCount = 32;
constexpr std::uint64_t kMinBatchCount = 12;
constexpr std::uint64_t kMinBatchSamples = 48;

/// Noise reaches a neuron by paths of different lengths, which correlates windows that are up to
/// the board's depth apart. Lags beyond this many windows contribute little.
constexpr std::uint64_t kMaxCorrelatedWindows = 4;

/// Fewer high pulses than this, or fewer low ones, say little about their own spread.
constexpr std::uint64_t kMinEventCount = 10;

double compute_mean_count(std::span<const std::uint64_t> values) {
  return static_cast<double>(std::reduce(values.begin(), values.end())) / values.size();
}

}  // namespace

std::vector<std::uint64_t> derive_replica_seeds(std::uint64_t seed, std::size_t count) {
  std::vector<std::uint64_t> seeds(count);
  std::ranges::generate(seeds, SplitMix(~seed));
  return seeds;
}

std::uint64_t choose_batch_samples(const Job& job, const BoardTopology& topology) {
  // A sample's PRBS state recurs after kChipPrbsPeriod samples. At half of that, batches already
  // overestimate the spread by up to the square root of 2.
  if (job.samples > kChipPrbsPeriod / 2) return 0;
  const ChipDescriptor& chip = get_descriptor(job.board.chip);
  const std::uint64_t window = topology.max_window;
  const std::uint64_t unit = std::lcm(window, chip.unrolled_period / chip.sample_clocks);
  const std::uint64_t depth =
      topology.looped.empty() ? topology.settling_samples / (2 * window) : kMaxCorrelatedWindows;
  const std::uint64_t min_samples =
      std::max(kMinBatchSamples, window * std::min(depth, kMaxCorrelatedWindows));
  const std::uint64_t batch_samples =
      unit * std::max((min_samples + unit - 1) / unit, job.samples / kTargetBatchCount / unit);
  const std::uint64_t first_full = (job.warmup + batch_samples - 1) / batch_samples;
  return (job.warmup + job.samples) / batch_samples >= first_full + kMinBatchCount ? batch_samples
                                                                                   : 0;
}

std::uint64_t sum_batches(const Job& job, const Counts& counts, std::size_t cell) {
  const std::size_t batch_count = job.get_batch_count();
  const auto batches = std::span(counts).subspan(cell * batch_count, batch_count);
  return std::reduce(batches.begin(), batches.end());
}

std::span<const std::uint64_t> get_full_batches(const Job& job, const Counts& counts,
                                                std::size_t cell) {
  const std::size_t batch_count = job.get_batch_count();
  const std::size_t first = job.warmup % job.batch_samples == 0 ? 0 : 1;
  const std::size_t end =
      batch_count - ((job.warmup + job.samples) % job.batch_samples == 0 ? 0 : 1);
  return std::span(counts).subspan(cell * batch_count + first, end - first);
}

double compute_sample_deviation(std::span<const std::uint64_t> values) {
  RunningStatistics statistics;
  for (const std::uint64_t value : values) statistics.add_sample(value);
  return statistics.get_standard_deviation().value();
}

double estimate_deviation(std::span<const std::uint64_t> values) {
  // Student's t quantile at the normal's z = 2 is z (1 + (z^2 + 1) / (4 dof)), to first order.
  return compute_sample_deviation(values) * (1 + 1.25 / (values.size() - 1.0));
}

std::vector<float> estimate_batch_errors(const Job& job, const Counts& counts) {
  const double scale = 1 / std::sqrt(1.0 * job.batch_samples * job.samples);
  // In a run this long, even the least level above 0 would have given kMinEventCount pulses.
  const bool detects_constants = job.samples >= kMinEventCount * kFullLevel;
  std::vector<float> errors(job.patterns.count * job.board.instances.size());
  for (std::size_t cell = 0; cell < errors.size(); ++cell) {
    const std::uint64_t ones = sum_batches(job, counts, cell);
    const std::uint64_t event_count = std::min(ones, job.samples - ones);
    const bool is_known = event_count >= kMinEventCount || (event_count == 0 && detects_constants);
    errors[cell] =
        is_known ? scale * estimate_deviation(get_full_batches(job, counts, cell)) : kUnknownError;
  }
  return errors;
}

void resample_winners(const Job& job, const Counts& counts, std::span<const std::size_t> outputs,
                      std::span<Winners> resamples) {
  using Values = std::array<double, kResampleCount>;
  const std::size_t full_count = get_full_batches(job, counts, 0).size();
  const double scale = std::sqrt(job.samples / (job.batch_samples * (full_count - 1.0)));
  std::vector<Values> factors(full_count);
  SplitMix random(job.seeds.chips);
  for (Values& batch_factors : factors) {
    for (double& factor : batch_factors) factor = random.next_below(2) == 0 ? scale : -scale;
  }

  for (std::size_t p = 0; p < job.patterns.count; ++p) {
    Values best;
    best.fill(-std::numeric_limits<double>::infinity());
    for (Winners& winners : resamples) winners.push_back(0);
    for (std::size_t o = 0; o < outputs.size(); ++o) {
      const std::size_t cell =
          p * job.get_observed_count() + (job.observed.empty() ? outputs[o] : o);
      const std::span<const std::uint64_t> batches = get_full_batches(job, counts, cell);
      const double mean = compute_mean_count(batches);
      Values ones;
      ones.fill(sum_batches(job, counts, cell));
      for (std::size_t b = 0; b < full_count; ++b) {
        for (std::size_t r = 0; r < kResampleCount; ++r)
          ones[r] += factors[b][r] * (batches[b] - mean);
      }
      for (std::size_t r = 0; r < kResampleCount; ++r) {
        if (ones[r] <= best[r]) continue;
        best[r] = ones[r];
        resamples[r].back() = o;
      }
    }
  }
}

}  // namespace pulsesim::neuron
