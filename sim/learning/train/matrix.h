// The arrays and vector kernels of training. Every sum is accumulated in index order, without
// fused multiply-adds, so the results are the same with any vector width.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/support/random.h"

namespace pulsesim::learning {

constexpr std::size_t kBatchSize = 64;
constexpr std::size_t kVectorWidth = 8;

/// Added to running averages and divisors, which then never become subnormal or zero.
constexpr float kEpsilon = 1e-6F;

[[nodiscard]] constexpr std::size_t pad_to_vectors(std::size_t count) {
  return (count + kVectorWidth - 1) / kVectorWidth * kVectorWidth;
}

/// Row-major, with both dimensions padded with zeros to multiples of kVectorWidth.
class Matrix {
 public:
  Matrix() = default;
  Matrix(std::size_t row_count, std::size_t column_count)
      : stride_(pad_to_vectors(column_count)), values_(pad_to_vectors(row_count) * stride_) {}

  [[nodiscard]] std::size_t get_stride() const { return stride_; }
  [[nodiscard]] float* operator[](std::size_t row) { return values_.data() + row * stride_; }
  [[nodiscard]] const float* operator[](std::size_t row) const {
    return values_.data() + row * stride_;
  }

 private:
  std::size_t stride_ = 0;
  std::vector<float> values_;
};

/// product = left * right, for a batch of rows. `right` has `inner_count` rows.
void multiply_batch(const Matrix& left, const Matrix& right, std::size_t inner_count,
                    Matrix& product);

/// product = transpose(left) * right, where both have a batch of rows.
void multiply_transposed(const Matrix& left, const Matrix& right, Matrix& product);

/// Nearly normal numbers. Slices of one pool are much cheaper than new numbers.
class NoisePool {
 public:
  NoisePool(std::size_t max_count, std::uint64_t seed);

  /// `max_count` numbers, valid for the life of the pool.
  [[nodiscard]] const float* draw_slice() { return &pool_[random_() % kOffsetCount]; }

 private:
  static constexpr std::size_t kOffsetCount = 4096;
  SplitMix random_;
  std::vector<float> pool_;
};

/// One step of Adam (Kingma and Ba) for any number of parameters.
struct AdamStep {
  static constexpr float kMeanDecay = 0.9F;
  static constexpr float kSquareDecay = 0.998F;

  float rate = 0;
  float square_correction = 1;  ///< undoes the bias of a mean square that started at zero

  /// Updates a parameter's moments, and returns the amount to subtract from it. `damping` is the
  /// RMS gradient below which the step shrinks.
  [[nodiscard]] float update(float gradient, float& mean, float& square,
                             float damping = kEpsilon) const {
    mean = kMeanDecay * mean + (1 - kMeanDecay) * (gradient + kEpsilon * kEpsilon);
    square =
        kSquareDecay * square + (1 - kSquareDecay) * (gradient * gradient + kEpsilon * kEpsilon);
    return rate * mean / (__builtin_sqrtf(square * square_correction) + damping);
  }
};

[[nodiscard]] bool is_avx2_selected();

/// Calls `kernel`, compiled for the instruction set that the lane engine has selected.
template <class Kernel>
void run_vectorized(const Kernel& kernel) {
#ifdef __x86_64__
  if (is_avx2_selected()) {
    return [&] __attribute__((target("avx2"), flatten)) { kernel(); }();
  }
#endif
  kernel();
}

}  // namespace pulsesim::learning
