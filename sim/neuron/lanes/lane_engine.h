// The lane engine: the RTL's gates, compiled to SIMD code in which each bit is a whole board. All
// of these throw lanes::UnsupportedDesignError if the RTL violates an assumption of the compiler.
#pragma once

#include <optional>

#include "sim/neuron/board/job.h"
#include "sim/neuron/lanes/plan.h"
#include "sim/support/progress.h"

namespace pulsesim::neuron {

/// Follows the fastest plan. If its assumptions fail, runs again with a plan that makes none.
[[nodiscard]] Counts count_pulses(const Job& job, Progress& progress);

/// Follows the fastest plan only. Returns nothing, and takes back its progress, if that fails.
[[nodiscard]] std::optional<Counts> try_count_pulses(const Job& job, Progress& progress);

/// The time of the fastest plan, on one thread.
[[nodiscard]] double estimate_seconds(const Job& job, TimeSlicing slicing = TimeSlicing::kAllowed);

/// Returns nothing if an assumption of `plan` fails: see run_lane_task.
[[nodiscard]] std::optional<Counts> execute_plan(const JobAnalysis& analysis, const Plan& plan,
                                                 Progress& progress);

}  // namespace pulsesim::neuron
