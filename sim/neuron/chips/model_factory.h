// The board's devices as the reference model, which exists to disagree when the RTL is wrong.
#pragma once

#include <memory>

#include "sim/neuron/chip/devices.h"

namespace pulsesim::neuron {

std::unique_ptr<DeviceFactory> make_model_factory();

}  // namespace pulsesim::neuron
