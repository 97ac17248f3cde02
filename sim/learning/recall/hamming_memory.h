// The Hamming network: section 4.3 of the RBF thesis. "Plus" chips correlate the probe with each
// memory, and the selection block takes the place of Maxnet.
#pragma once

#include "sim/learning/recall/memory.h"

namespace pulsesim::learning {

[[nodiscard]] std::unique_ptr<Memory> make_hamming_memory(std::span<const Word> memories,
                                                          const MemorySettings& settings);

/// Runs Maxnet in floating point, and returns the steps until at most one output is positive; or
/// nothing if the two best memories tie, which it never resolves.
[[nodiscard]] std::optional<std::size_t> count_maxnet_steps(std::span<const Word> memories,
                                                            const Word& probe);

/// The thesis's bound on those steps (4.3.30b), for at least three memories.
[[nodiscard]] std::optional<std::size_t> compute_maxnet_bound(std::size_t bit_count,
                                                              std::size_t memory_count);

}  // namespace pulsesim::learning
