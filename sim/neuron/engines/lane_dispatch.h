// The `lanes` engine's entry points. Each throws lanes::UnsupportedDesignError if the lane compiler
// rejected the RTL, or if the environment sets PULSESIM_LANES=off.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "sim/neuron/board/chip_array.h"
#include "sim/neuron/board/job.h"
#include "sim/support/progress.h"

namespace pulsesim::neuron {

/// Lays the job out with patterns and time slices in the lanes, or with chips in the lanes,
/// whichever is estimated to be faster.
[[nodiscard]] Counts count_with_lanes(const Job& job, Progress& progress);

[[nodiscard]] std::vector<Counts> count_replicas_with_lanes(const Job& job,
                                                            std::span<const Seeds> seeds,
                                                            Progress& progress);

[[nodiscard]] std::unique_ptr<ChipArray> create_array_with_lanes(
    const std::vector<ChipInstance>& instances, const std::vector<std::uint32_t>& prbs_states);

/// The states of the job's shift registers `clock_count` clocks after reset, by matrix power. It
/// returns nothing where the others throw.
[[nodiscard]] std::optional<Seeds> advance_seeds(const Job& job, std::uint64_t clock_count);

/// Calls `count` with a copy of the job for each of `seeds`.
[[nodiscard]] std::vector<Counts> count_each_seed(Job job, std::span<const Seeds> seeds,
                                                  Progress& progress,
                                                  Counts (*count)(const Job&, Progress&));

}  // namespace pulsesim::neuron
