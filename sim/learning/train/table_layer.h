// The activation tables of one hidden layer during training.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/learning/train/matrix.h"
#include "sim/neuron/chip/chip.h"

namespace pulsesim::learning {

class TableLayer {
 public:
  TableLayer(const neuron::Activation::Table& initial_table, std::size_t neuron_count);

  /// Looks up a batch of v. The outputs are bipolar, less get_output_mean().
  const Matrix& compute_outputs(const Matrix& sums);
  [[nodiscard]] const Matrix& get_outputs() const { return outputs_; }

  /// The initial table's mean output for v near 0.
  [[nodiscard]] float get_output_mean() const { return output_mean_; }

  /// One optimiser step on the points, given the gradient with respect to the outputs.
  void update_points(const Matrix& gradient, const AdamStep& step);

  /// Converts a gradient with respect to the outputs into one with respect to v.
  void propagate_gradient(Matrix& gradient) const;

  [[nodiscard]] neuron::Activation::Table get_table(std::size_t neuron) const;

 private:
  float output_mean_ = 0;
  std::vector<float> points_, gradient_, means_, squares_;  // [neuron * kPoints + point]
  std::vector<std::int32_t> left_indices_;  // into those, for each element of a batch
  Matrix fractions_, slopes_, outputs_;
};

}  // namespace pulsesim::learning
