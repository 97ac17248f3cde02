// The reference model of the "plus" chip.
#pragma once

#include <memory>

#include "sim/neuron/chip/devices.h"

namespace pulsesim::neuron::model {

[[nodiscard]] std::unique_ptr<ChipDevice> make_plus_chip();

}  // namespace pulsesim::neuron::model
