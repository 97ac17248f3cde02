// A feed-forward classifier in real numbers, as a list of neurons.
#pragma once

#include <span>
#include <vector>

#include "sim/learning/wide/network_builder.h"

namespace pulsesim::learning {

/// Input i is source i, and neuron n is source input_count + n. A sum's terms weight the sources'
/// real values, and name only earlier sources.
struct FloatModel {
  struct Neuron {
    WeightedSum sum;
    ActivationFunction function;
  };

  std::size_t input_count = 0;
  std::vector<Neuron> neurons{};
  std::vector<WeightedSum> logits{};  ///< one for each class; the highest wins

  /// `inputs` and the result are in row-major order.
  [[nodiscard]] std::vector<float> compute_logits(std::span<const float> inputs) const;
};

}  // namespace pulsesim::learning
