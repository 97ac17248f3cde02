#include "sim/learning/rbf/comparable_outputs.h"

#include <algorithm>

namespace pulsesim::learning {

neuron::Network add_comparable_outputs(NetworkBuilder builder, std::span<const std::string> names,
                                       std::span<const WeightedSum> sums, double limit) {
  const ActivationFunction saturate{[limit](double z) { return std::clamp(z, -limit, limit); }};
  std::vector<ScaledSource> outputs;
  for (std::size_t k = 0; k < sums.size(); ++k) {
    outputs.push_back(builder.add_neuron(names[k], sums[k], saturate));
    builder.add_output(outputs.back().source);
  }

  // The builder scales each table to that neuron's own range.
  neuron::Network network = std::move(builder).finish();
  for (const ScaledSource& output : outputs) {
    neuron::Neuron& root = network.neurons[output.source - network.inputs.size()];
    for (std::uint16_t& point : root.activation.table) {
      const double z = output.scale * neuron::bipolar(point) + output.offset;
      point = neuron::quantize_table_point((z / limit + 1) / 2);
    }
  }
  return network;
}

}  // namespace pulsesim::learning
