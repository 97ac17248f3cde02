// Boolean resubstitution: re-expresses a gate by up to two new gates on signals that exist already,
// where that frees more gates than it adds. Functions are compared by truth tables over a local
// cut.
#pragma once

#include "sim/logic/lanes/specialize.h"

namespace pulsesim::lanes {

/// One pass over all gates. `accepts_zero_gain` also applies changes that save nothing, which open
/// new opportunities for the next pass. Takes some tens of microseconds a gate.
void resubstitute(Logic& logic, bool accepts_zero_gain);

}  // namespace pulsesim::lanes
