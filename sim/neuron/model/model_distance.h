// The reference model of the "distance" chip.
#pragma once

#include <memory>

#include "sim/neuron/chip/devices.h"

namespace pulsesim::neuron::model {

[[nodiscard]] std::unique_ptr<ChipDevice> make_distance_chip();

}  // namespace pulsesim::neuron::model
