// Hopfield memories and the rectified matched filter: section 4.2 of the RBF thesis. One pass
// updates all units at once; a unit whose sum is zero becomes 1.
#pragma once

#include "sim/learning/recall/memory.h"

namespace pulsesim::learning {

/// weights[unit][source], for bits of -1 and +1.
using WeightMatrix = std::vector<std::vector<int>>;

/// For kHebbian, kDelta or kHidr. The delta rule makes at most 50 passes over the memories.
[[nodiscard]] WeightMatrix compute_hopfield_weights(std::span<const Word> memories,
                                                    RecallMethod method, bool has_diagonal);

[[nodiscard]] std::unique_ptr<Memory> make_hopfield_memory(std::span<const Word> memories,
                                                           const MemorySettings& settings);

}  // namespace pulsesim::learning
