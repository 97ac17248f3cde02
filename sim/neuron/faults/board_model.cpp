#include "sim/neuron/faults/board_model.h"

#include <algorithm>

#include "sim/neuron/faults/part_circuit.h"

namespace pulsesim::neuron {
namespace {

DeviceModel load_device_model(const std::string& part, const char* data_port,
                              const char* output_port, std::uint32_t prbs_seed,
                              bool shares_registers) {
  faults::Circuit circuit = load_part_circuit(part);
  logic::Netlist& netlist = circuit.netlist;
  DeviceModel model{faults::Circuit({}), netlist.inputs.at(data_port),
                    netlist.outputs.at(output_port).front()};
  for (const auto& [name, bus] : netlist.wires) {
    if (name.ends_with("u_prbs.stages_q")) model.prbs_stages = bus;
  }
  logic::Netlist::Bus unshared = model.data;
  for (logic::Netlist::Flop& flop : netlist.flops) {
    const std::size_t stage =
        std::ranges::find(model.prbs_stages, flop.q) - model.prbs_stages.begin();
    if (stage < model.prbs_stages.size()) flop.reset_value = (prbs_seed >> stage & 1) != 0;
    if (!shares_registers) unshared.push_back(flop.q);
  }
  model.partition = faults::partition_netlist(netlist, unshared, model.output);
  model.circuit = std::move(circuit);
  return model;
}

/// By device: whether it can be reached from `pending` along the edges that `get_edges` lists.
std::vector<bool> mark_reachable(std::size_t device_count, std::vector<std::size_t> pending,
                                 const auto& get_edges) {
  std::vector<bool> is_reached(device_count);
  while (!pending.empty()) {
    const std::size_t device = pending.back();
    pending.pop_back();
    if (is_reached[device]) continue;
    is_reached[device] = true;
    pending.append_range(get_edges(device));
  }
  return is_reached;
}

}  // namespace

BoardModel::BoardModel(const Board& simulated_board, const Seeds& board_seeds,
                       std::vector<std::size_t> observed_instances, double bit_flip_rate)
    : board(simulated_board),
      seeds(board_seeds),
      observed(std::move(observed_instances)),
      flip_rate(bit_flip_rate),
      inverters(load_part_circuit("pn_inverters").netlist),
      sample_clocks(get_descriptor(board.chip).sample_clocks),
      period(flip_rate > 0 ? 1 : sample_clocks),
      encoder_(load_device_model(
          board.encoder == EncoderKind::kShared ? "pn_shared_encoder" : "pn_input_encoder",
          "level_i", "pulse_o", 0, true)),
      readers_(board.inputs + board.instances.size()) {
  for (const ChipInstance& instance : board.instances) {
    if (chips_.contains(instance.chip)) continue;
    chips_.emplace(instance.chip, load_device_model(get_descriptor(instance.chip).module, "in_i",
                                                    "out_o", seeds.chips, flip_rate == 0));
  }

  const auto get_sources = [&](std::size_t device) {
    return device < board.inputs ? std::span<const std::size_t>() : get_instance(device).sources;
  };
  std::vector<std::size_t> observed_devices = observed;
  for (std::size_t& device : observed_devices) device += board.inputs;
  const std::vector<bool> is_needed =
      mark_reachable(readers_.size(), observed_devices, get_sources);
  const BoardTopology topology = analyze_topology(board);
  has_loops = !topology.looped.empty();
  for (std::size_t index = 0; index < readers_.size(); ++index) {
    const std::size_t device =
        index < board.inputs ? index : board.inputs + topology.order[index - board.inputs];
    if (!is_needed[device]) continue;
    devices_.push_back(device);
    for (const std::size_t source : get_sources(device)) readers_[source].push_back(device);
  }
}

std::vector<std::size_t> BoardModel::list_fanout_cone(std::size_t device) const {
  if (!std::ranges::contains(devices_, device)) return {};
  const std::vector<bool> is_affected = mark_reachable(
      readers_.size(), {device}, [&](std::size_t source) { return std::span(readers_[source]); });
  std::vector<std::size_t> cone{device};
  for (const std::size_t other : devices_) {
    if (is_affected[other] && other != device) cone.push_back(other);
  }
  return cone;
}

}  // namespace pulsesim::neuron
