// The RTL of a chip with a random power-up state, and with every signal open to a trace.
#pragma once

#include <memory>

#include "sim/neuron/chip/devices.h"

namespace pulsesim::test {

std::unique_ptr<neuron::ChipDevice> make_dut_chip(neuron::ChipKind kind, int power_up_seed);

}  // namespace pulsesim::test
