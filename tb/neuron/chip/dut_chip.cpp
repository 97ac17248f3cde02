#include "tb/neuron/chip/dut_chip.h"

#include "sim/neuron/chip/chip_descriptor.h"
#include "sim/neuron/modules/dut_chip.h"

namespace pulsesim::test {

std::unique_ptr<neuron::ChipDevice> make_dut_chip(neuron::ChipKind kind, int power_up_seed) {
  return std::make_unique<neuron::DutChip>(
      std::make_unique<logic::Dut>(neuron::get_descriptor(kind).module, power_up_seed));
}

}  // namespace pulsesim::test
