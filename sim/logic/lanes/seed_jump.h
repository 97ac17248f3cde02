// Jump-ahead: advances a design's LFSR by any number of clocks in logarithmic time.
#pragma once

#include <array>
#include <cstdint>

#include "sim/logic/lanes/staged_design.h"

namespace pulsesim::lanes {

/// A power of the register's one-clock matrix over GF(2).
class SeedJump {
 public:
  SeedJump(const StagedDesign& design, std::uint64_t clock_count);

  std::uint32_t operator()(std::uint32_t state) const { return apply(columns_, state); }

 private:
  using Matrix = std::array<std::uint32_t, 32>;  // its columns

  static std::uint32_t apply(const Matrix& matrix, std::uint32_t state);
  static Matrix multiply(const Matrix& left, Matrix right);

  Matrix columns_{};
};

}  // namespace pulsesim::lanes
