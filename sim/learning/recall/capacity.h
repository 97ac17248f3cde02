// How recall falls as a memory stores more random words, and the thesis's bounds on that.
#pragma once

#include "sim/learning/recall/memory.h"

namespace pulsesim::learning {

struct CapacitySettings {
  std::size_t bit_count = 30;
  std::size_t flip_count = 0;     ///< the bits in which a probe differs from its memory
  std::size_t trial_count = 20;   ///< random sets of memories, for each size
  std::size_t probe_count = 100;  ///< for each set; with no flips, the memories are the probes
  std::size_t max_steps = 50;
};

struct CapacityPoint {
  std::size_t memory_count = 0;
  double recall_rate = 0;   ///< the fraction of probes that ended on their memory
  double failure_rate = 0;  ///< the fraction of sets in which any probe did not
};

/// The sets and probes depend on `memory.seed`, and not on the method or on `is_exact`. Memories
/// are distinct and not complementary, and a probe is nearer to its own than to any other. Throws
/// InputError if the words are too short for that.
[[nodiscard]] CapacityPoint measure_recall(std::size_t memory_count,
                                           const CapacitySettings& settings,
                                           const MemorySettings& memory);

/// measure_recall() at up to 20 evenly spaced numbers of memories, from 2 to `max_memory_count`.
[[nodiscard]] std::vector<CapacityPoint> sweep_memory_count(std::size_t max_memory_count,
                                                            const CapacitySettings& settings,
                                                            const MemorySettings& memory);

/// The number of memories, interpolated, at which half of the sets fail, if the points reach it.
[[nodiscard]] std::optional<double> estimate_capacity(std::span<const CapacityPoint> points);

struct CapacityBounds {
  double lower = 0;
  double upper = 0;
};

/// For probes without flips: equations 4.2.39 to 4.2.47 for kHebbian, and 4.2.84 for kQlin.
[[nodiscard]] std::optional<CapacityBounds> compute_capacity_bounds(std::size_t bit_count,
                                                                    const MemorySettings& memory);

[[nodiscard]] std::string plot_capacity(std::span<const CapacityPoint> points,
                                        const std::optional<CapacityBounds>& bounds,
                                        const std::string& title);

}  // namespace pulsesim::learning
