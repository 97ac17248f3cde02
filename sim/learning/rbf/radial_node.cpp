#include "sim/learning/rbf/radial_node.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/support/error.h"
#include "sim/support/text.h"

namespace pulsesim::learning {
namespace {

using neuron::DistanceSettings;

/// The u at the last table point.
constexpr double kTableRange = (neuron::Activation::kPoints - 1) * DistanceSettings::kTableStep;

neuron::Neuron make_distance_neuron(std::string name, int window) {
  neuron::Neuron chip;
  chip.name = std::move(name);
  chip.chip = neuron::ChipKind::kDistance;
  chip.activation.window = window;
  chip.activation.table = DistanceSettings::make_exponential_table();
  return chip;
}

void add_source(neuron::Neuron& chip, std::size_t source, double center, double width) {
  width = std::clamp(width, DistanceSettings::kMinWidth, DistanceSettings::kMaxWidth);
  chip.sources.push_back(source);
  chip.weights.push_back(neuron::center_to_weight(center));
  chip.distance.widths.push_back(parse_number(fmt::format("{:.4g}", width)).value_or(width));
}

}  // namespace

void check_input_count(std::string_view subject, std::size_t input_count, std::size_t limit) {
  if (input_count <= limit) return;
  throw InputError(fmt::format("{} takes at most {} inputs, but the data has {}", subject,
                               format_grouped(limit), format_grouped(input_count)));
}

std::string make_node_prefix(const neuron::Network& network) {
  std::string prefix = "node";
  const auto has_prefix = [&](const neuron::Input& input) {
    return input.name.starts_with(prefix);
  };
  while (std::ranges::any_of(network.inputs, has_prefix)) prefix += '_';
  return prefix;
}

std::size_t add_radial_node(neuron::Network& network, const std::string& name,
                            const RadialNode& node, int window) {
  const std::size_t input_count = node.center.size();
  const std::size_t part_count = (input_count + neuron::kFanIn - 1) / neuron::kFanIn;
  neuron::Neuron root = make_distance_neuron(name, window);
  for (std::size_t part = 0; part < part_count; ++part) {
    neuron::Neuron partial = make_distance_neuron(fmt::format("{}.{}", name, part + 1), window);
    for (std::size_t i = part * input_count / part_count; i < (part + 1) * input_count / part_count;
         ++i) {
      add_source(part_count == 1 ? root : partial, i, node.center[i], node.widths[i]);
    }
    if (part_count == 1) break;

    // Its density is u / kTableRange, and the root's Manhattan distance from 0 adds densities.
    for (int k = 0; k < neuron::Activation::kPoints; ++k) {
      partial.activation.table[k] =
          neuron::quantize_table_point(k * DistanceSettings::kTableStep / kTableRange);
    }
    root.distance.metric = neuron::Metric::kManhattan;
    add_source(root, network.inputs.size() + network.neurons.size(), 0, 1 / kTableRange);
    network.neurons.push_back(std::move(partial));
  }
  network.neurons.push_back(std::move(root));
  return network.neurons.size() - 1;
}

neuron::Network make_radial_network(std::vector<neuron::Input> inputs,
                                    std::span<const RadialNode> nodes, int window) {
  neuron::Network network;
  network.chip = neuron::ChipKind::kDistance;
  network.inputs = std::move(inputs);
  const std::string prefix = make_node_prefix(network);
  for (const RadialNode& node : nodes) {
    const std::string name = prefix + std::to_string(network.outputs.size() + 1);
    network.outputs.push_back(add_radial_node(network, name, node, window));
  }
  return network;
}

}  // namespace pulsesim::learning
