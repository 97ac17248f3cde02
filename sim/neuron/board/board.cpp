#include "sim/neuron/board/board.h"

#include <algorithm>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>
#include <numeric>

namespace pulsesim::neuron {
namespace {

/// The strongly connected component of each instance, numbered in topological order.
std::vector<std::size_t> find_strong_components(const Board& board) {
  std::vector<std::pair<std::size_t, std::size_t>> edges;
  for (std::size_t s = 0; s < board.instances.size(); ++s) {
    for (const std::size_t source : board.instances[s].sources) {
      if (source >= board.inputs) edges.emplace_back(s, source - board.inputs);
    }
  }
  const boost::compressed_sparse_row_graph<> graph(boost::edges_are_sorted, edges.begin(),
                                                   edges.end(), board.instances.size());
  std::vector<std::size_t> component(board.instances.size());
  boost::strong_components(
      graph, boost::make_iterator_property_map(component.begin(), get(boost::vertex_index, graph)));
  return component;
}

}  // namespace

ChipInstance make_instance(const Network& network, const Neuron& neuron) {
  ChipInstance instance;
  instance.chip = network.get_chip_kind(neuron);
  instance.sources = neuron.sources;
  if (network.invert_inputs) instance.invert_in = (1U << neuron.sources.size()) - 1;
  std::vector<int> weights = neuron.weights;
  weights.resize(kFanIn);
  weights.push_back(neuron.bias);
  for (std::uint8_t addr = 0; addr < kWeightCount; ++addr) {
    instance.writes.push_back({addr, static_cast<std::uint16_t>(weights[addr] & 0xfff)});
    if (weights[addr] < 0) instance.negative |= 1U << addr;
  }
  const ChipDescriptor& chip = get_descriptor(instance.chip);
  chip.append_settings(neuron, instance.writes);
  if (chip.has_activation) instance.window = neuron.activation.window;
  return instance;
}

EncoderKind select_encoder_kind(const std::vector<ChipInstance>& instances) {
  const bool needs_shared = std::ranges::any_of(instances, [](const ChipInstance& instance) {
    return get_descriptor(instance.chip).encoder == EncoderKind::kShared;
  });
  return needs_shared ? EncoderKind::kShared : EncoderKind::kIndependent;
}

Board make_board(const Network& network) {
  Board board{network.chip, network.inputs.size(), {}};
  for (const Neuron& neuron : network.neurons)
    board.instances.push_back(make_instance(network, neuron));
  board.encoder = select_encoder_kind(board.instances);
  return board;
}

std::uint64_t compute_first_valid_sample(const ChipInstance& instance,
                                         std::uint64_t first_valid_input) {
  // The encoders are low in the first two frames, which invalidates the first window.
  const std::uint64_t window = instance.window;
  const std::uint64_t first_valid_window =
      (std::max<std::uint64_t>(first_valid_input, 1) + window - 1) / window;
  return (first_valid_window + 1) * window + get_descriptor(instance.chip).output_latency_samples;
}

BoardTopology analyze_topology(const Board& board) {
  const std::vector<std::size_t> component = find_strong_components(board);
  BoardTopology topology;
  topology.order.resize(component.size());
  topology.layer.resize(component.size());
  std::ranges::iota(topology.order, 0);
  std::ranges::stable_sort(
      topology.order, [&](std::size_t a, std::size_t b) { return component[a] < component[b]; });

  std::vector<std::uint64_t> component_valid(component.size());
  for (const std::size_t s : topology.order) {
    const ChipInstance& instance = board.instances[s];
    std::uint64_t inputs_valid = component_valid[component[s]];
    bool looped = false;
    for (const std::size_t source : instance.sources) {
      if (source < board.inputs) continue;
      const std::size_t other = source - board.inputs;
      looped = looped || component[other] == component[s];
      inputs_valid = std::max(inputs_valid, component_valid[component[other]]);
      topology.layer[s] = std::max(topology.layer[s], topology.layer[other] + 1);
    }
    if (looped) topology.looped.push_back(s);
    component_valid[component[s]] = compute_first_valid_sample(instance, inputs_valid);
    topology.settling_samples = std::max(topology.settling_samples, component_valid[component[s]]);
    topology.max_window = std::max<std::uint64_t>(topology.max_window, instance.window);
  }
  topology.cycle_clocks =
      std::lcm(topology.max_window * get_descriptor(board.chip).sample_clocks, kFrameClocks);
  return topology;
}

}  // namespace pulsesim::neuron
