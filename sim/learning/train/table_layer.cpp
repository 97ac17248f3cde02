#include "sim/learning/train/table_layer.h"

#include <algorithm>
#include <cmath>

#include "sim/learning/wide/ideal_model.h"

namespace pulsesim::learning {
namespace {

constexpr int kPointCount = neuron::Activation::kPoints;

inline float clamp_value(float value, float low, float high) {
  const float raised = value > low ? value : low;
  return raised < high ? raised : high;
}

}  // namespace

TableLayer::TableLayer(const neuron::Activation::Table& initial_table, std::size_t neuron_count)
    : points_(pad_to_vectors(neuron_count) * kPointCount),
      gradient_(points_),
      means_(points_),
      squares_(points_),
      left_indices_(kBatchSize * pad_to_vectors(neuron_count)),
      fractions_(kBatchSize, neuron_count),
      slopes_(fractions_),
      outputs_(fractions_) {
  for (std::size_t k = 0; k < points_.size(); ++k) {
    points_[k] = neuron::bipolar(initial_table[k % kPointCount]);
  }
  for (int offset = -3; offset <= 3; ++offset)
    output_mean_ += points_[kPointCount / 2 + offset] / 7;
}

const Matrix& TableLayer::compute_outputs(const Matrix& sums) {
  run_vectorized([&] {
    const auto width = static_cast<std::int32_t>(sums.get_stride());
    const float* const points = points_.data();
    const float mean = output_mean_;
    for (std::size_t row = 0; row < kBatchSize; ++row) {
      const float* const v = sums[row];
      std::int32_t* const left = &left_indices_[row * width];
      float* const fractions = fractions_[row];
      float* const slopes = slopes_[row];
      float* const outputs = outputs_[row];
#pragma omp simd
      for (std::int32_t n = 0; n < width; ++n) {
        const float position = clamp_value(v[n] + kTableLimit, 0, kLastTablePosition);
        const auto segment = static_cast<std::int32_t>(position);
        fractions[n] = position - static_cast<float>(segment);
        left[n] = n * kPointCount + segment;
      }
#pragma omp simd
      for (std::int32_t n = 0; n < width; ++n) {
        const float base = points[left[n]];
        const float slope = points[left[n] + 1] - base;
        outputs[n] = base + slope * fractions[n] - mean;
        slopes[n] = std::abs(v[n]) < kTableLimit ? slope : 0;
      }
    }
  });
  return outputs_;
}

void TableLayer::update_points(const Matrix& gradient, const AdamStep& step) {
  constexpr float kDamping = 0.01F;  // points that patterns seldom reach barely move
  std::ranges::fill(gradient_, 0);
  const std::size_t element_count = kBatchSize * gradient.get_stride();
  const float* const by_output = gradient[0];
  const float* const fractions = fractions_[0];
  for (std::size_t k = 0; k < element_count; ++k) {
    float* const by_point = &gradient_[left_indices_[k]];
    const float by_right = by_output[k] * fractions[k];
    by_point[0] += by_output[k] - by_right;
    by_point[1] += by_right;
  }
  run_vectorized([&] {
    const AdamStep adam = step;
    const std::size_t count = points_.size();
    float* const points = points_.data();
    float* const means = means_.data();
    float* const squares = squares_.data();
    const float* const by_point = gradient_.data();
#pragma omp simd
    for (std::size_t k = 0; k < count; ++k) {
      points[k] =
          clamp_value(points[k] - adam.update(by_point[k], means[k], squares[k], kDamping), -1, 1);
    }
  });
}

void TableLayer::propagate_gradient(Matrix& gradient) const {
  run_vectorized([&] {
    const std::size_t count = kBatchSize * gradient.get_stride();
    float* const values = gradient[0];
    const float* const slopes = slopes_[0];
#pragma omp simd
    for (std::size_t k = 0; k < count; ++k) values[k] *= slopes[k];
  });
}

neuron::Activation::Table TableLayer::get_table(std::size_t neuron) const {
  neuron::Activation::Table table;
  for (int k = 0; k < kPointCount; ++k) {
    table[k] = neuron::quantize_table_point(points_[neuron * kPointCount + k] / 2 + 0.5);
  }
  return table;
}

}  // namespace pulsesim::learning
