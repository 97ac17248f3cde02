// One chip's bit in a ChipArray's plane.
#pragma once

#include "sim/neuron/board/chip_array.h"

namespace pulsesim::neuron {

inline bool get_bit(const ChipArray::Plane& plane, std::size_t chip) {
  return (plane[chip / 64] >> chip % 64 & 1) != 0;
}

/// ORs `value` into the bit.
inline void set_bit(ChipArray::Plane& plane, std::size_t chip, bool value = true) {
  plane[chip / 64] |= std::uint64_t{value} << chip % 64;
}

}  // namespace pulsesim::neuron
