// One task of a plan: one partition of the patterns, through one segment of time.
#pragma once

#include <functional>

#include "sim/neuron/lanes/bank_code.h"

namespace pulsesim::neuron {

/// Receives the further fraction of a task that is done.
using TaskProgress = std::function<void(double)>;

/// Adds the task's pulses to `counts`. Returns false, leaving wrong counts, if an assumption of the
/// plan fails: a time slice ends in another state than the next one counted from, or a guard
/// contradicts the live ranges.
[[nodiscard]] bool run_lane_task(const JobAnalysis& analysis, const Plan& plan,
                                 const std::vector<BankCode>& code, std::size_t partition,
                                 std::size_t segment, Counts& counts, const TaskProgress& progress);

}  // namespace pulsesim::neuron
