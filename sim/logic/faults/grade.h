// Fault grading: which faults a stimulus detects at the outputs.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/logic/faults/stimulus.h"
#include "sim/support/progress.h"

namespace pulsesim::faults {

/// The first cycle in which an output differs from the fault-free circuit's, if there is one.
using Detection = std::optional<std::size_t>;

/// A detection for each of `faults`. Outputs are compared before each rising edge. An output X_o
/// that has an enable X_oe_o is compared only while the fault-free enable is high. Advances
/// `progress` by one for each cycle of the stimulus.
[[nodiscard]] std::vector<Detection> grade_stimulus(const Circuit& circuit,
                                                    std::span<const Fault> faults,
                                                    const Stimulus& stimulus, Progress& progress);

}  // namespace pulsesim::faults
