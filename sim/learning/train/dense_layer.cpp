#include "sim/learning/train/dense_layer.h"

#include <algorithm>
#include <cmath>

namespace pulsesim::learning {
namespace {

/// A weight's share of the gradient of the full scale, given its ratio to it: a smooth arg-max.
inline float compute_share(float ratio) {
  const float square = ratio * ratio + 1e-3F;
  return ratio * (square * square) * (square * square);
}

inline float select_max(float a, float b) { return a > b ? a : b; }
inline float clamp_weight(float weight) {
  constexpr auto kLimit = static_cast<float>(kMaxFullScale);
  return -select_max(-select_max(weight, -kLimit), -kLimit);
}

}  // namespace

DenseLayer::DenseLayer(std::vector<float> input_means, std::size_t neuron_count,
                       float initial_scale, SplitMix& random)
    : input_means_(std::move(input_means)),
      neuron_count_(neuron_count),
      fan_in_(get_input_count()),
      weights_(fan_in_, neuron_count),
      mask_(weights_),
      gradient_(weights_),
      means_(weights_),
      squares_(weights_),
      statistics_(kStatisticCount, neuron_count),
      sums_(kBatchSize, neuron_count) {
  const auto draw_uniform = [&] { return static_cast<float>(2 * random.next_uniform() - 1); };
  for (std::size_t n = 0; n < neuron_count; ++n) {
    statistics_[kBias][n] = draw_uniform();
    for (std::size_t i = 0; i < fan_in_; ++i) {
      weights_[i][n] = initial_scale * draw_uniform();
      mask_[i][n] = 1;
    }
  }
  std::fill_n(statistics_[kFullScale], statistics_.get_stride(), 1);
  measure_weights();
}

void DenseLayer::measure_weights() {
  const std::size_t width = weights_.get_stride();
  float* const raw_bias = statistics_[kRawBias];
  float* const full_scale = statistics_[kFullScale];
  float* const inverse = statistics_[kInverseFullScale];
  float* const square_sum = statistics_[kSquareSum];
  float* const share_sum = statistics_[kShareSum];
  for (std::size_t n = 0; n < width; ++n) {
    raw_bias[n] = statistics_[kBias][n];
    inverse[n] = 1 / full_scale[n];
    full_scale[n] = 0.05F;
    square_sum[n] = 0;
    share_sum[n] = 0;
  }
  run_vectorized([&] {
    for (std::size_t i = 0; i < get_input_count(); ++i) {
      const float* const weights = weights_[i];
      const float mean = input_means_[i];
#pragma omp simd
      for (std::size_t n = 0; n < width; ++n) {
        raw_bias[n] -= mean * weights[n];
        full_scale[n] = select_max(full_scale[n], std::abs(weights[n]));
        square_sum[n] += weights[n] * weights[n];
        share_sum[n] += std::abs(compute_share(weights[n] * inverse[n]));
      }
    }
  });
  if (fan_in_ > neuron::kFanIn) return;  // the bias of an adder tree is on its root
  for (std::size_t n = 0; n < width; ++n) {
    full_scale[n] = select_max(full_scale[n], std::abs(raw_bias[n]));
    share_sum[n] += std::abs(compute_share(raw_bias[n] * inverse[n]));
  }
}

const Matrix& DenseLayer::compute_sums(const Matrix& inputs, float inverse_window,
                                       NoisePool& noise) {
  // On one chip each product adds at most 1 to the variance of a frame's sum, in units of the full
  // scale. The coefficients of an adder tree are estimates.
  const bool is_tree = fan_in_ > neuron::kFanIn;
  full_scale_variance_ = inverse_window * (is_tree ? 40.F : static_cast<float>(fan_in_ + 1));
  square_sum_variance_ = inverse_window * (is_tree ? 4.F : 0.F);

  multiply_batch(inputs, weights_, get_input_count(), sums_);
  run_vectorized([&] {
    const std::size_t width = sums_.get_stride();
    const float* const bias = statistics_[kBias];
    const float* const full_scale = statistics_[kFullScale];
    const float* const square_sum = statistics_[kSquareSum];
    float* const deviation = statistics_[kNoiseDeviation];
#pragma omp simd
    for (std::size_t n = 0; n < width; ++n) {
      deviation[n] = std::sqrt(full_scale_variance_ * full_scale[n] * full_scale[n] +
                               square_sum_variance_ * square_sum[n]);
    }
    for (std::size_t row = 0; row < kBatchSize; ++row) {
      const float* const normal = noise_slices_[row] = noise.draw_slice();
      float* const sums = sums_[row];
#pragma omp simd
      for (std::size_t n = 0; n < width; ++n) sums[n] += bias[n] + deviation[n] * normal[n];
    }
  });
  return sums_;
}

void DenseLayer::propagate_gradient(const Matrix& gradient, Matrix& input_gradient) {
  if (transposed_weights_.get_stride() == 0) {
    transposed_weights_ = Matrix(neuron_count_, get_input_count());
  }
  for (std::size_t n = 0; n < neuron_count_; ++n) {
    float* const row = transposed_weights_[n];
    for (std::size_t i = 0; i < get_input_count(); ++i) row[i] = weights_[i][n];
  }
  multiply_batch(gradient, transposed_weights_, neuron_count_, input_gradient);
}

void DenseLayer::update_weights(const Matrix& inputs, const Matrix& gradient, const AdamStep& step,
                                float weight_decay) {
  multiply_transposed(inputs, gradient, gradient_);
  run_vectorized([&] {
    const std::size_t width = weights_.get_stride();
    const AdamStep adam = step;
    const float* const inverse = statistics_[kInverseFullScale];
    float* const by_full_scale = statistics_[kFullScaleGradient];
    float* const by_square_sum = statistics_[kSquareSumGradient];
    float* const by_raw_bias = statistics_[kRawBiasGradient];

    // These two rows first accumulate the gradients of the bias and of the noise's deviation.
    std::fill_n(by_raw_bias, width, 0);
    std::fill_n(by_full_scale, width, 0);
    for (std::size_t row = 0; row < kBatchSize; ++row) {
      const float* const by_sum = gradient[row];
      const float* const normal = noise_slices_[row];
#pragma omp simd
      for (std::size_t n = 0; n < width; ++n) {
        by_raw_bias[n] += by_sum[n];
        by_full_scale[n] += by_sum[n] * normal[n];
      }
    }
    const float bias_factor = fan_in_ > neuron::kFanIn ? 0 : 1;
#pragma omp simd
    for (std::size_t n = 0; n < width; ++n) {
      const float by_bias = by_raw_bias[n];
      const float by_variance = by_full_scale[n] / (statistics_[kNoiseDeviation][n] + kEpsilon);
      by_square_sum[n] = by_variance * square_sum_variance_;
      by_full_scale[n] = by_variance * full_scale_variance_ * statistics_[kFullScale][n] /
                         (statistics_[kShareSum][n] + kEpsilon);
      by_raw_bias[n] =
          bias_factor * by_full_scale[n] * compute_share(statistics_[kRawBias][n] * inverse[n]);
      statistics_[kBias][n] -= adam.update(by_bias + by_raw_bias[n], statistics_[kBiasMean][n],
                                           statistics_[kBiasSquare][n]);
    }

    const float retained = 1 - adam.rate * weight_decay;
    for (std::size_t i = 0; i < get_input_count(); ++i) {
      float* const weights = weights_[i];
      float* const means = means_[i];
      float* const squares = squares_[i];
      const float* const by_weight = gradient_[i];
      const float* const mask = mask_[i];
      const float input_mean = input_means_[i];
#pragma omp simd
      for (std::size_t n = 0; n < width; ++n) {
        const float total = by_weight[n] + by_square_sum[n] * weights[n] +
                            by_full_scale[n] * compute_share(weights[n] * inverse[n]) -
                            by_raw_bias[n] * input_mean;
        weights[n] = mask[n] *
                     clamp_weight(retained * weights[n] - adam.update(total, means[n], squares[n]));
      }
    }
  });
  measure_weights();
}

void DenseLayer::shrink_inputs(float amount) {
  for (std::size_t i = 0; i < get_input_count(); ++i) {
    float* const weights = weights_[i];
    float square_sum = 0;
    for (std::size_t n = 0; n < neuron_count_; ++n) square_sum += weights[n] * weights[n];
    const float rms = std::sqrt(square_sum / static_cast<float>(neuron_count_));
    const float factor = select_max(1 - amount / (rms + kEpsilon), 0);
    for (std::size_t n = 0; n < neuron_count_; ++n) weights[n] *= factor;
  }
}

void DenseLayer::prune_weights(std::size_t fan_in) {
  if (fan_in >= fan_in_) return;
  fan_in_ = fan_in;
  std::vector<std::pair<float, std::size_t>> ranks(get_input_count());
  for (std::size_t n = 0; n < neuron_count_; ++n) {
    for (std::size_t i = 0; i < ranks.size(); ++i) {
      ranks[i] = {-mask_[i][n] - std::abs(weights_[i][n]), i};
    }
    const auto first_pruned = ranks.begin() + static_cast<std::ptrdiff_t>(fan_in);
    std::nth_element(ranks.begin(), first_pruned, ranks.end());
    for (auto rank = first_pruned; rank != ranks.end(); ++rank) {
      mask_[rank->second][n] = weights_[rank->second][n] = 0;
    }
  }
}

WeightedSum DenseLayer::get_sum(std::size_t neuron) const {
  WeightedSum sum{{}, statistics_[kBias][neuron]};
  for (std::size_t i = 0; i < get_input_count(); ++i) {
    const double weight = weights_[i][neuron];
    if (weight != 0) sum.terms.push_back({i, weight});
    sum.bias -= weight * input_means_[i];
  }
  return sum;
}

}  // namespace pulsesim::learning
