#include "sim/logic/lanes/staged_design.h"

namespace pulsesim::lanes {

Words make_reset_state(const Stage& stage, std::size_t lane_count, std::size_t copy_count) {
  const std::size_t size = stage.get_state_size();
  Words state(lane_count, copy_count * size);
  for (std::size_t word = 0; word < size; ++word) {
    if (stage.reset_state[word] == '0') continue;
    for (std::size_t copy = 0; copy < copy_count; ++copy) state.fill(copy * size + word, true);
  }
  return state;
}

}  // namespace pulsesim::lanes
