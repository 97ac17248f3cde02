#include "sim/learning/cluster/common_scale.h"

#include <algorithm>

namespace pulsesim::learning {

double apply_common_scale(std::vector<neuron::Input>& inputs, neuron::Patterns& patterns) {
  double span = 0;
  for (const neuron::Input& input : inputs) span = std::max(span, input.high - input.low);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const neuron::Input original = inputs[i];
    const double margin = (span - (original.high - original.low)) / 2;
    inputs[i].low -= margin;
    inputs[i].high += margin;
    for (std::size_t row = 0; row < patterns.count; ++row) {
      std::uint16_t& level = patterns.levels[row * patterns.inputs + i];
      const double value = original.to_value(static_cast<double>(level) / neuron::kFullLevel);
      level = neuron::density_to_level(inputs[i].to_density(value));
    }
  }
  return span;
}

}  // namespace pulsesim::learning
