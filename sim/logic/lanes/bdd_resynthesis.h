// BDD-based resynthesis of fanout-free cones. A bit-serial comparator carries two bits of state
// from the most significant bit down. Once unrolled, the same function is one chain from the other
// end.
#pragma once

#include "sim/logic/lanes/specialize.h"

namespace pulsesim::lanes {

/// Replaces each cone whose binary decision diagram maps to fewer gates.
void resynthesize_cones(Logic& logic);

}  // namespace pulsesim::lanes
