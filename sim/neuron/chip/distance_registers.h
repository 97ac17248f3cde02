// The register map of pn_distance_config: the addresses above the weights.
#pragma once

#include <cstdint>

#include "sim/neuron/chip/chip.h"

namespace pulsesim::neuron::distance_registers {

enum Address : std::uint8_t {
  kUsedLow = kWeightCount,
  kUsedHigh,
  kMode,  ///< kManhattanBit, and log2(window / 4) in the four bits below it
  kGain,  ///< a 4-bit exponent above an 8-bit mantissa: see encode_gain()
  kIndex,
  kEntry  ///< the entry at the index; a write increments the index
};

constexpr unsigned kManhattanBit = 1U << 4;
constexpr int kFirstScaleEntry = Activation::kPoints;  ///< the table points come first
constexpr int kEntryCount = kFirstScaleEntry + kFanIn;

/// The word for kGain that is nearest to `gain`, which is mantissa * 2^(exponent - 13).
[[nodiscard]] std::uint16_t encode_gain(double gain);

}  // namespace pulsesim::neuron::distance_registers
