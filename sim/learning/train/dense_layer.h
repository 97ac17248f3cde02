// The weights of one layer during training, with the noise that they cause on "plus" chips.
#pragma once

#include <array>
#include <vector>

#include "sim/learning/train/matrix.h"
#include "sim/learning/wide/chip_scaling.h"

namespace pulsesim::learning {

/// The weights are real numbers that give v directly. A chip stores them as fractions of the
/// neuron's largest, its full scale, to which the noise is proportional. The gradient through the
/// noise therefore keeps a neuron's weights level, and in effect learns its gain.
class DenseLayer {
 public:
  /// The layer takes its inputs less `input_means`. `initial_scale` bounds the first weights.
  DenseLayer(std::vector<float> input_means, std::size_t neuron_count, float initial_scale,
             SplitMix& random);

  /// Computes v for a batch, with the noise of a window of 1 / `inverse_window` frames.
  const Matrix& compute_sums(const Matrix& inputs, float inverse_window, NoisePool& noise);

  /// Converts a gradient with respect to v into one with respect to the inputs.
  void propagate_gradient(const Matrix& gradient, Matrix& input_gradient);

  /// One optimiser step for the batch of the last compute_sums(). `weight_decay` is decoupled.
  void update_weights(const Matrix& inputs, const Matrix& gradient, const AdamStep& step,
                      float weight_decay);

  /// The proximal step of a group lasso: reduces the RMS of each input's weights by `amount`.
  void shrink_inputs(float amount);

  /// Removes each neuron's smallest weights, until `fan_in` are left.
  void prune_weights(std::size_t fan_in);

  [[nodiscard]] std::size_t get_input_count() const { return input_means_.size(); }
  [[nodiscard]] std::size_t get_neuron_count() const { return neuron_count_; }

  /// A neuron's v on the inputs as they are. Each Term::source is an index of the layer's inputs.
  [[nodiscard]] WeightedSum get_sum(std::size_t neuron) const;

 private:
  /// The rows of `statistics_`, which has a column for each neuron.
  enum Statistic : std::size_t {
    kBias,
    kBiasMean,
    kBiasSquare,  // the centred bias, and its moments in Adam
    kRawBias,     // for inputs that are not centred
    kFullScale,
    kInverseFullScale,  // of the previous step
    kSquareSum,
    kShareSum,  // normalises the shares of the full scale's gradient
    kNoiseDeviation,
    kFullScaleGradient,
    kSquareSumGradient,
    kRawBiasGradient,
    kStatisticCount
  };

  void measure_weights();

  std::vector<float> input_means_;
  std::size_t neuron_count_;
  std::size_t fan_in_;
  float full_scale_variance_ = 0;  // of v, for each squared unit of the full scale
  float square_sum_variance_ = 0;  // of v, for each unit of the sum of squared weights
  Matrix weights_, mask_, gradient_, means_, squares_;  // [input][neuron]
  Matrix transposed_weights_, statistics_, sums_;
  std::array<const float*, kBatchSize> noise_slices_{};
};

}  // namespace pulsesim::learning
