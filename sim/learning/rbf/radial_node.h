// Maps a radial basis function to distance chips.
#pragma once

#include <string>

#include "sim/learning/rbf/points.h"
#include "sim/neuron/network/network.h"

namespace pulsesim::learning {

/// Past one chip's inputs, a node is a cascade: chips with linear tables compute partial distances,
/// and one more adds them.
constexpr std::size_t kMaxRadialInputs = neuron::kFanIn * neuron::kFanIn;

/// exp(-sum of (x - center)^2 / width), over the densities x of all of a network's inputs.
struct RadialNode {
  Point center;
  std::vector<double> widths;  ///< one for each input
};

/// Throws InputError if `input_count` exceeds `limit`. `subject` starts the message.
void check_input_count(std::string_view subject, std::size_t input_count, std::size_t limit);

/// "node", with underscores appended until no input's name starts with it.
[[nodiscard]] std::string make_node_prefix(const neuron::Network& network);

/// Appends the node's chips, and returns the index in Network::neurons of the last, which has its
/// output. Widths are rounded to four digits and saturate at the chip's limits.
std::size_t add_radial_node(neuron::Network& network, const std::string& name,
                            const RadialNode& node, int window);

/// A network of distance chips whose outputs are `nodes`, named node1, node2 and so on.
[[nodiscard]] neuron::Network make_radial_network(std::vector<neuron::Input> inputs,
                                                  std::span<const RadialNode> nodes, int window);

}  // namespace pulsesim::learning
