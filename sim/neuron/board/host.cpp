#include "sim/neuron/board/host.h"

#include <algorithm>

namespace pulsesim::neuron {

std::int64_t get_first_clock(const ChipInstance& instance) {
  return -2 * static_cast<std::int64_t>(instance.writes.size());
}

std::int64_t get_first_clock(const Board& board) {
  std::int64_t first_clock = 0;
  for (const ChipInstance& instance : board.instances) {
    first_clock = std::min(first_clock, get_first_clock(instance));
  }
  return first_clock;
}

ChipInputs get_host_pins(const ChipInstance& instance, std::int64_t clock) {
  const bool odd = clock % 2 != 0;
  ChipInputs pins;
  pins.rst_n = clock >= 0;
  pins.ud = odd ? instance.negative : ~instance.negative & ((1U << kWeightCount) - 1);
  if (clock < 0 && !odd && clock >= get_first_clock(instance)) {
    const RegisterWrite& write = instance.writes[(clock - get_first_clock(instance)) / 2];
    pins.rw = false;
    pins.addr = write.addr;
    pins.init = write.value;
  }
  return pins;
}

}  // namespace pulsesim::neuron
