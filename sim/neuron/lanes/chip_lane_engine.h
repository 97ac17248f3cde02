// The chip-per-lane engine. It suits jobs that cannot fill the lanes with patterns or slices of
// time: few patterns on a large or deep board, and loops that remember their start.
#pragma once

#include <span>
#include <vector>

#include "sim/neuron/board/job.h"
#include "sim/support/progress.h"

namespace pulsesim::neuron {

/// The time that count_with_chip_lanes() takes on one thread, or infinity if the board has a chip
/// that it cannot run. Throws lanes::UnsupportedDesignError if the lane compiler rejected the RTL.
[[nodiscard]] double estimate_chip_lane_seconds(const Job& job, std::size_t seed_count);

/// The job's counts with each of `seeds`. Job::observed must be empty, and the estimate finite.
[[nodiscard]] std::vector<Counts> count_with_chip_lanes(const Job& job,
                                                        std::span<const Seeds> seeds,
                                                        Progress& progress);

}  // namespace pulsesim::neuron
