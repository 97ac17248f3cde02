// Backward liveness analysis of the pattern stage across periods. It tells an engine how late it
// may start an instance, and how early it may stop that instance's sources.
#pragma once

#include "sim/logic/lanes/staged_design.h"

namespace pulsesim::lanes {

/// Fills in design.state_horizon and design.input_horizon from the structure of the pattern stage's
/// two cofactors. The last `counter_size` words of state are ignored.
void analyze_liveness(StagedDesign& design, std::size_t counter_size);

}  // namespace pulsesim::lanes
