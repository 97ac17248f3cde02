// A ChipArray with a chip in each lane.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "sim/neuron/board/chip_array.h"

namespace pulsesim::neuron {

/// Throws lanes::UnsupportedDesignError if the RTL violates an assumption of the lane compiler.
[[nodiscard]] std::unique_ptr<ChipArray> make_lane_array(
    const std::vector<ChipInstance>& instances, const std::vector<std::uint32_t>& prbs_states);

}  // namespace pulsesim::neuron
