// The standard error of a density by the method of batch means: a run is cut into batches that are
// nearly independent, and their spread predicts that of whole runs over seeds.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "sim/neuron/run/simulate.h"

namespace pulsesim::neuron {

constexpr float kUnknownError = std::numeric_limits<float>::quiet_NaN();
constexpr std::size_t kResampleCount = 48;

/// `count` seeds for runs that are independent of each other, of `seed` and of other seeds'
/// replicas.
[[nodiscard]] std::vector<std::uint64_t> derive_replica_seeds(std::uint64_t seed,
                                                              std::size_t count);

/// A value for Job::batch_samples, or 0 if batches cannot measure the error: the run is too short,
/// or so long that the chips' PRBS repeats.
[[nodiscard]] std::uint64_t choose_batch_samples(const Job& job, const BoardTopology& topology);

/// The total count of one `cell`, which is pattern * chips + chip.
[[nodiscard]] std::uint64_t sum_batches(const Job& job, const Counts& counts, std::size_t cell);

/// The counts of a cell's batches, without a partial first or last one.
[[nodiscard]] std::span<const std::uint64_t> get_full_batches(const Job& job, const Counts& counts,
                                                              std::size_t cell);

[[nodiscard]] double compute_sample_deviation(std::span<const std::uint64_t> values);

/// The standard deviation of independent `values`, widened so that twice it covers about 95% of
/// them although it is itself an estimate.
[[nodiscard]] double estimate_deviation(std::span<const std::uint64_t> values);

/// The standard error of each cell's density, or kUnknownError if it has too few events to tell.
[[nodiscard]] std::vector<float> estimate_batch_errors(const Job& job, const Counts& counts);

/// A wild bootstrap: appends each pattern's winner among `outputs` to each of the kResampleCount
/// `resamples`. A resample flips the signs of the same batches' deviations in all patterns, and so
/// keeps the correlation that comes from their common random sequence. Job::observed is empty or
/// `outputs`.
void resample_winners(const Job& job, const Counts& counts, std::span<const std::size_t> outputs,
                      std::span<Winners> resamples);

}  // namespace pulsesim::neuron
