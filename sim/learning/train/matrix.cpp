#include "sim/learning/train/matrix.h"

#include <cstring>
#include <utility>

#include "sim/logic/lanes/instruction_set.h"

namespace pulsesim::learning {
namespace {

using FloatVector = float __attribute__((vector_size(kVectorWidth * sizeof(float))));

/// Element (row, k) of the left operand is data[row * row_stride + k * inner_stride].
struct StridedOperand {
  const float* data;
  std::size_t row_stride;
  std::size_t inner_stride;
};

/// Computes kRows rows by kVectors vectors of the product, in registers.
template <std::size_t kRows, std::size_t kVectors>
void multiply_tile(StridedOperand left, const float* right, std::size_t inner_count,
                   std::size_t stride, float* product) {
  FloatVector sums[kRows * kVectors] = {};
  for (std::size_t k = 0; k < inner_count; ++k) {
#pragma GCC unroll 8
    for (std::size_t tile = 0; tile < kRows * kVectors; ++tile) {
      FloatVector factors;
      std::memcpy(&factors, right + k * stride + tile % kVectors * kVectorWidth, sizeof factors);
      sums[tile] += factors * left.data[tile / kVectors * left.row_stride + k * left.inner_stride];
    }
  }
#pragma GCC unroll 8
  for (std::size_t tile = 0; tile < kRows * kVectors; ++tile) {
    const FloatVector sum = sums[tile];
    std::memcpy(product + tile / kVectors * stride + tile % kVectors * kVectorWidth, &sum,
                sizeof sum);
  }
}

void multiply_strided(StridedOperand left, std::size_t row_count, const Matrix& right,
                      std::size_t inner_count, Matrix& product) {
  const std::size_t stride = right.get_stride();
  const auto get_rows = [&](std::size_t row) {
    return StridedOperand{left.data + row * left.row_stride, left.row_stride, left.inner_stride};
  };
  run_vectorized([&] {
    std::size_t column = 0;
    for (; column + 2 * kVectorWidth <= stride; column += 2 * kVectorWidth) {
      for (std::size_t row = 0; row < row_count; row += 4) {
        multiply_tile<4, 2>(get_rows(row), right[0] + column, inner_count, stride,
                            product[row] + column);
      }
    }
    for (std::size_t row = 0; column < stride && row < row_count; row += 8) {
      multiply_tile<8, 1>(get_rows(row), right[0] + column, inner_count, stride,
                          product[row] + column);
    }
  });
}

}  // namespace

void multiply_batch(const Matrix& left, const Matrix& right, std::size_t inner_count,
                    Matrix& product) {
  multiply_strided({left[0], left.get_stride(), 1}, kBatchSize, right, inner_count, product);
}

void multiply_transposed(const Matrix& left, const Matrix& right, Matrix& product) {
  multiply_strided({left[0], 1, left.get_stride()}, left.get_stride(), right, kBatchSize, product);
}

NoisePool::NoisePool(std::size_t max_count, std::uint64_t seed)
    : random_(seed), pool_(kOffsetCount + pad_to_vectors(max_count)) {
  for (std::size_t k = 0; k < pool_.size(); k += 2) {
    double sum = -6;
    for (int term = 0; term < 12; ++term) sum += random_.next_uniform();
    pool_[k] = static_cast<float>(sum);
    pool_[k + 1] = -pool_[k];
  }
  for (std::size_t k = 1; k < pool_.size(); ++k) {
    std::swap(pool_[k], pool_[random_.next_below(k + 1)]);
  }
}

bool is_avx2_selected() {
  static const bool is_selected =
      lanes::select_instruction_set() != lanes::InstructionSet::kPortable;
  return is_selected;
}

}  // namespace pulsesim::learning
