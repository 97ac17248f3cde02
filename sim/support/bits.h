// Bit counting for inner loops.
#pragma once

#include <cstdint>

namespace pulsesim::inline support {

/// Unlike std::popcount this is never a library call. Compilers turn it into one instruction
/// where the target has it.
constexpr int count_ones(std::uint64_t word) {
  word -= word >> 1 & 0x5555555555555555;
  word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
  return static_cast<int>(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

}  // namespace pulsesim::inline support
