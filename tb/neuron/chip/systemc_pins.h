// A SystemC testbench around ChipModule: what is driven here reaches the chip through sc_signals.
#pragma once

#include <memory>

#include "sim/neuron/chip/devices.h"

namespace pulsesim::test {

/// Puts `chip` behind a ChipModule, in a kernel of its own. A clock takes 100 ns.
std::unique_ptr<neuron::ChipDevice> wrap_in_systemc(std::unique_ptr<neuron::ChipDevice> chip);

}  // namespace pulsesim::test
