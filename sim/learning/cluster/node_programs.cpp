#include "sim/learning/cluster/node_programs.h"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <unordered_map>
#include <utility>

#include "sim/logic/lanes/import.h"
#include "sim/logic/lanes/logic_block.h"

namespace pulsesim {
std::map<std::string, std::string_view> get_cluster_netlists();  // generated
}  // namespace pulsesim

namespace pulsesim::learning {
namespace {

using lanes::Lit;
using lanes::Lits;

/// The logic of some clocks of a node.
struct NodeLogic {
  NodeLogic() {
    state = read_words(kNodeState, 0, netlist.flops.size());
    pins["levels_i"] = read_words(kNodeLevels, 0, neuron::kFanIn * neuron::kLevelBits);
  }

  Lits read_words(NodeBuffer buffer, std::uint32_t first, std::size_t count) {
    Lits lits;
    while (lits.size() < count) lits.push_back(block.add_input(graph, {buffer, first++}));
    return lits;
  }

  void write_port(const std::string& port, std::uint32_t first, const lanes::ClockLogic& clock) {
    for (const logic::Netlist::Net net : netlist.outputs.at(port)) {
      block.add_output({kNodePins, first++}, clock.nets[net]);
    }
  }

  /// For each register whose name ends with `suffix`: the indices of its flip-flops.
  [[nodiscard]] std::vector<std::vector<std::size_t>> find_registers(
      std::string_view suffix) const {
    std::unordered_map<logic::Netlist::Net, std::size_t> flop_of_net;
    for (std::size_t f = 0; f < netlist.flops.size(); ++f) flop_of_net[netlist.flops[f].q] = f;
    std::vector<std::vector<std::size_t>> registers;
    for (const auto& [name, nets] : netlist.wires) {
      if (!name.ends_with(suffix)) continue;
      std::vector<std::size_t>& flops = registers.emplace_back();
      for (const logic::Netlist::Net net : nets) flops.push_back(flop_of_net.at(net));
    }
    if (registers.empty()) throw std::logic_error("no register is named " + std::string(suffix));
    return registers;
  }

  /// By flip-flop: whether the pulse counter depends on it, through any number of groups.
  [[nodiscard]] std::vector<bool> find_live_flops(const Lits& next) const {
    Lits roots;
    std::vector<bool> is_live(state.size());
    const auto counters = find_registers("g_counter[0].count_q");
    for (const std::size_t f : counters.front()) roots.push_back(next[f]);
    for (bool has_grown = true; std::exchange(has_grown, false);) {
      const std::vector<bool> cone = graph.compute_fanin_cone(roots);
      for (std::size_t f = 0; f < state.size(); ++f) {
        if (is_live[f] || !cone[lanes::get_node(state[f])]) continue;
        is_live[f] = has_grown = true;
        roots.push_back(next[f]);
      }
    }
    return is_live;
  }

  const logic::Netlist& netlist = get_node_netlist();
  lanes::Graph graph;
  lanes::LogicBlock block;
  Lits state;
  std::map<std::string, Lits> pins;
};

}  // namespace

const logic::Netlist& get_node_netlist() {
  static const logic::Netlist netlist =
      logic::parse_netlist(get_cluster_netlists().at("cluster_node"));
  return netlist;
}

lanes::Executable compile_node_clock(lanes::InstructionSet set) {
  NodeLogic node;
  for (const auto& [port, pin] : {std::pair{"rst_ni", kResetPin},
                                  {"rw_i", kReadPin},
                                  {"toggle_i", kTogglePin},
                                  {"addr_i", kAddressPins},
                                  {"init_i", kInitPins}}) {
    node.pins[port] = node.read_words(kNodePins, pin, node.netlist.inputs.at(port).size());
  }
  const lanes::ClockLogic clock = import_clock(node.graph, node.netlist, node.pins, node.state);
  for (std::uint32_t f = 0; f < node.state.size(); ++f) {
    node.block.add_output({kNodeState, f}, clock.next_state[f]);
  }
  node.write_port("init_o", kInitOutputs, clock);
  return {compile_logic(node.graph, node.block, set, lanes::Effort::kLow), set};
}

lanes::Executable compile_node_group(lanes::InstructionSet set, const lanes::Words& state,
                                     bool learns) {
  NodeLogic node;

  // Constant propagation and register merging: each invariant is assumed here, and proved below.
  std::vector<std::size_t> constant_flops;
  for (const char* suffix : {".used_q", ".mode_q", ".entry_q", ".phase_q", ".last_q", ".frame_q"}) {
    for (const auto& flops : node.find_registers(suffix)) constant_flops.append_range(flops);
  }
  for (const std::size_t f : constant_flops) {
    node.state[f] = lanes::invert(lanes::kFalse, state.get_bit(f, 0));
  }
  const auto generators = node.find_registers(".stages_q");
  for (const auto& flops : generators) {
    for (std::size_t k = 0; k < flops.size(); ++k)
      node.state[flops[k]] = node.state[generators[0][k]];
  }

  const auto weights = node.find_registers(".u_counter.count_q");
  const Lits learn = node.read_words(kNodePins, kLearnPins, kGroupFrames);
  const Lit count = node.read_words(kNodePins, kCountPin, 1).front();
  const Lit clear = node.read_words(kNodePins, kClearPin, 1).front();
  node.pins["rst_ni"] = node.pins["rw_i"] = {lanes::kTrue};
  Lits next = node.state;
  for (std::size_t clock = 0; clock < kGroupClocks; ++clock) {
    const bool is_odd = clock % 2 != 0;
    node.pins["toggle_i"] = {lanes::invert(lanes::kTrue, is_odd)};
    node.pins["learn_i"] = {learns ? learn[clock / neuron::kFrameClocks] : lanes::kFalse};
    node.pins["count_i"] = {(clock + 1) % neuron::kFrameClocks == 0 ? count : lanes::kFalse};
    node.pins["clear_i"] = {clock == 0 ? clear : lanes::kFalse};
    const lanes::ClockLogic logic = import_clock(node.graph, node.netlist, node.pins, next);
    if (clock == 0) node.write_port("count_o", kCountOutputs, logic);
    next = logic.next_state;
    if (learns || !is_odd) continue;
    for (const auto& flops : weights) {  // a step up and a step down cancel
      for (const std::size_t f : flops) next[f] = node.state[f];
    }
  }

  bool is_invariant =
      std::ranges::all_of(constant_flops, [&](std::size_t f) { return next[f] == node.state[f]; });
  for (const auto& flops : generators) {
    for (std::size_t k = 0; k < flops.size(); ++k)
      is_invariant &= next[flops[k]] == next[generators[0][k]];
  }
  if (!is_invariant) throw std::logic_error("pn_cluster_node does not repeat after four frames");

  const std::vector<bool> is_live = node.find_live_flops(next);
  for (std::uint32_t f = 0; f < next.size(); ++f) {
    if (is_live[f] && !lanes::is_constant(node.state[f]))
      node.block.add_output({kNodeState, f}, next[f]);
  }
  return {compile_logic(node.graph, node.block, set), set};
}

}  // namespace pulsesim::learning
