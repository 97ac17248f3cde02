// A ChipArray that is simulated clock by clock in a plain loop, with the devices of any factory.
#pragma once

#include <memory>
#include <vector>

#include "sim/neuron/board/chip_array.h"
#include "sim/neuron/chip/devices.h"

namespace pulsesim::neuron {

std::unique_ptr<ChipArray> make_clocked_array(std::unique_ptr<DeviceFactory> factory,
                                              const std::vector<ChipInstance>& instances,
                                              const std::vector<std::uint32_t>& prbs_states);

}  // namespace pulsesim::neuron
