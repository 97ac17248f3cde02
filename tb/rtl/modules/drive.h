// Helpers that the testbenches of single modules share. They use only a module's ports.
#pragma once

#include <gtest/gtest.h>

#include "sim/logic/dut/dut.h"
#include "sim/support/random.h"

namespace pulsesim::test {

constexpr std::uint64_t get_bit(std::uint64_t word, int index) { return word >> index & 1; }

/// A port as a number that compares with an int.
inline int read_unsigned(const logic::Dut& dut, std::string_view port) {
  return static_cast<int>(dut.get(port));
}

/// A port as a two's complement number.
inline int read_signed(const logic::Dut& dut, std::string_view port) {
  const int sign = 1 << (dut[port].width - 1);
  return (read_unsigned(dut, port) ^ sign) - sign;
}

/// Twelve clocks, with frame_end_i high on the last. `before` is called ahead of each edge with
/// the bit that a serial number shows then: 11 first, 0 last.
template <class Before>
void run_frame(logic::Dut& dut, Before before) {
  for (int bit = 11; bit >= 0; --bit) {
    dut.set("frame_end_i", bit == 0 ? 1 : 0);
    before(bit);
    dut.tick();
  }
}

}  // namespace pulsesim::test
