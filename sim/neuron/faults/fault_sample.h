// A stratified random sample of a board's faults. The strata are the blocks of its chips.
#pragma once

#include <string>
#include <vector>

#include "sim/neuron/faults/board_model.h"
#include "sim/neuron/faults/lead_comparison.h"

namespace pulsesim::neuron {

constexpr std::size_t kMaxTrialCount = 10'000'000;

struct FaultTrial {
  BoardFault location;
  std::size_t block = 0;  ///< an index into FaultSample::blocks
  FaultEffect effect = FaultEffect::kUndecided;
  std::size_t changed_pattern_count = 0;  ///< with a significant change when the trial stopped
};

struct FaultStratum {
  std::string name;
  std::size_t fault_count = 0;       ///< in all chips
  std::size_t observable_count = 0;  ///< those with a path to Out, from which trials are drawn
};

struct FaultSample {
  std::vector<FaultStratum> blocks;
  std::vector<FaultTrial> trials;  ///< sorted by instance, then by block
};

/// Draws without replacement, from each block in turn, so that a small block is measured as
/// precisely as a large one. Throws InputError if that gives more than kMaxTrialCount trials.
[[nodiscard]] FaultSample draw_fault_sample(const BoardModel& board, std::size_t max_trial_count,
                                            std::uint64_t seed);

}  // namespace pulsesim::neuron
