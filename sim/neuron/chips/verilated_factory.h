// The board's devices as Verilated RTL, built for speed.
#pragma once

#include <memory>

#include "sim/neuron/chip/devices.h"

namespace pulsesim::neuron {

std::unique_ptr<DeviceFactory> make_verilated_factory();

}  // namespace pulsesim::neuron
