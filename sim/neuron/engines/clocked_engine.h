// The engines that simulate a board clock by clock, one pattern on each thread.
#pragma once

#include <memory>

#include "sim/neuron/board/job.h"
#include "sim/neuron/chip/devices.h"
#include "sim/support/progress.h"

namespace pulsesim::neuron {

[[nodiscard]] Counts count_clocked(const Job& job, Progress& progress,
                                   std::unique_ptr<DeviceFactory> (*make_factory)());

}  // namespace pulsesim::neuron
