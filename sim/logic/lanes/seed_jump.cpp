#include "sim/logic/lanes/seed_jump.h"

#include <algorithm>
#include <bit>

namespace pulsesim::lanes {

SeedJump::SeedJump(const StagedDesign& design, std::uint64_t clock_count) {
  Matrix square{};
  std::ranges::copy(design.lfsr_matrix, square.begin());
  for (unsigned bit = 0; bit < design.lfsr_matrix.size(); ++bit) columns_[bit] = 1U << bit;
  for (; clock_count != 0; clock_count /= 2) {
    if (clock_count % 2 != 0) columns_ = multiply(square, columns_);
    square = multiply(square, square);
  }
}

std::uint32_t SeedJump::apply(const Matrix& matrix, std::uint32_t state) {
  std::uint32_t result = 0;
  for (; state != 0; state &= state - 1) result ^= matrix[std::countr_zero(state)];
  return result;
}

SeedJump::Matrix SeedJump::multiply(const Matrix& left, Matrix right) {
  for (std::uint32_t& column : right) column = apply(left, column);
  return right;
}

}  // namespace pulsesim::lanes
