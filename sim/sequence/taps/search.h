// Simulated annealing and a genetic algorithm, as in sections 5.4 and 5.5 of Glover (1995).
#pragma once

#include <vector>

#include "sim/sequence/taps/plan.h"

namespace pulsesim::taps {

/// One tap-off from each bucket, at the lowest cost that the search finds.
[[nodiscard]] std::vector<TapOff> select_tap_offs(const Buckets& buckets,
                                                  const SearchSettings& search);

}  // namespace pulsesim::taps
