// The pattern and time slice that each lane of one task holds.
#pragma once

#include <algorithm>
#include <span>

#include "sim/neuron/lanes/plan.h"

namespace pulsesim::neuron {

struct LaneLayout {
  LaneLayout(const JobAnalysis& analysis, const Plan& task_plan, std::size_t partition,
             std::size_t segment);

  /// Calls visit(lane, slice, pattern) for each lane of `word` that holds a pattern in a slice from
  /// `begin_slice` up to, but without, `end_slice`. Slices are counted from `first_slice`.
  template <class Visit>
  void for_each_lane(std::size_t word, std::size_t begin_slice, std::size_t end_slice,
                     const Visit& visit) const {
    const std::size_t first = first_pattern + word * plan.patterns_per_word;
    const std::size_t count = std::min(plan.patterns_per_word, end_pattern - first);
    for (std::size_t slice = begin_slice; slice < end_slice; ++slice) {
      for (std::size_t k = 0; k < count; ++k)
        visit(slice * plan.patterns_per_word + k, slice, first + k);
    }
  }

  /// Sets the LFSR in copy n of the design's shared state to `seeds[n]`, advanced in each lane to
  /// the start of its slice.
  void write_seeds(const lanes::StagedDesign& design, std::span<const std::uint32_t> seeds,
                   lanes::Words& shared_state) const;

  const Plan& plan;
  std::size_t first_pattern;
  std::size_t end_pattern;
  std::size_t word_count;
  std::uint64_t first_slice;
};

}  // namespace pulsesim::neuron
