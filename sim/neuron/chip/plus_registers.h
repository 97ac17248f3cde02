// The register map of pn_plus_config: the addresses above the weights.
#pragma once

#include <cstdint>

#include "sim/neuron/chip/chip.h"

namespace pulsesim::neuron {

enum PlusAddress : std::uint8_t {
  kUsedLow = kWeightCount,
  kUsedHigh,
  kWindow,
  kGain,
  kIndex,
  kPoint
};

}  // namespace pulsesim::neuron
