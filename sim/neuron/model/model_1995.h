// The reference model of the "1995" chip.
#pragma once

#include <memory>

#include "sim/neuron/chip/devices.h"

namespace pulsesim::neuron::model {

[[nodiscard]] std::unique_ptr<ChipDevice> make_1995_chip();

/// Whether the first random walk of the sigmoid, from PRBS state `state`, saturates at its upper
/// limit (`at_top`) or at its lower limit.
[[nodiscard]] bool does_first_walk_saturate(std::uint32_t state, bool at_top);

}  // namespace pulsesim::neuron::model
