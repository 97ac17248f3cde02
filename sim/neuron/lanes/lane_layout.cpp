#include "sim/neuron/lanes/lane_layout.h"

#include "sim/logic/lanes/seed_jump.h"

namespace pulsesim::neuron {

LaneLayout::LaneLayout(const JobAnalysis& analysis, const Plan& task_plan, std::size_t partition,
                       std::size_t segment)
    : plan(task_plan),
      first_pattern(partition * plan.words_per_task * plan.patterns_per_word),
      end_pattern(std::min(analysis.job.patterns.count,
                           first_pattern + plan.words_per_task * plan.patterns_per_word)),
      word_count(1 + (end_pattern - first_pattern - 1) / plan.patterns_per_word),
      first_slice(segment * (plan.slice_count - 1)) {}

void LaneLayout::write_seeds(const lanes::StagedDesign& design,
                             std::span<const std::uint32_t> seeds,
                             lanes::Words& shared_state) const {
  const std::uint64_t slice_clocks =
      plan.is_time_sliced() ? plan.slice_periods * design.period_clocks : 0;
  const lanes::SeedJump to_first(design, first_slice * slice_clocks);
  const lanes::SeedJump to_next(design, slice_clocks);
  // Without time slices the shared stage feeds a chip in each lane, so all lanes need the seed.
  const std::size_t slice_lanes =
      plan.is_time_sliced() ? plan.patterns_per_word : shared_state.get_lane_count();
  std::vector<lanes::Limb> states;
  for (std::size_t copy = 0; copy < seeds.size(); ++copy) {
    states.clear();
    std::uint32_t state = to_first(seeds[copy]);
    for (std::size_t slice = 0; slice < plan.slice_count; ++slice, state = to_next(state)) {
      states.insert(states.end(), slice_lanes, state);
    }
    shared_state.write_numbers(copy * design.shared.get_state_size(), design.lfsr_matrix.size(),
                               states);
  }
}

}  // namespace pulsesim::neuron
