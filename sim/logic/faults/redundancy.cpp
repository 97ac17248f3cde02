#include "sim/logic/faults/redundancy.h"

#include <bit>

#include "sim/logic/faults/fault_simulator.h"
#include "sim/logic/lanes/import.h"
#include "sim/logic/lanes/logic_block.h"

namespace pulsesim::faults {
namespace {

/// True where the fault changes an output or the next state.
lanes::Lit build_miter(lanes::Graph& graph, const logic::Netlist& netlist, const Fault& fault) {
  std::map<std::string, lanes::Lits> inputs;
  for (const auto& [port, bus] : netlist.inputs) inputs[port] = graph.make_variables(bus.size());
  const lanes::Lits state = graph.make_variables(netlist.flops.size());
  const lanes::ClockLogic fault_free = lanes::import_clock(graph, netlist, inputs, state);
  const lanes::ClockLogic faulty = lanes::import_clock(
      graph, netlist, inputs, state, [&](logic::Netlist::Net net, lanes::Lit lit) {
        return net == fault.net ? lanes::invert(lanes::kFalse, fault.value) : lit;
      });

  lanes::Lit miter = lanes::kFalse;
  const auto compare = [&](lanes::Lit a, lanes::Lit b) {
    miter = graph.make_or(miter, graph.make_xor(a, b));
  };
  for (const auto& [port, bus] : netlist.outputs) {
    for (const logic::Netlist::Net net : bus) compare(fault_free.nets[net], faulty.nets[net]);
  }
  for (std::size_t flop = 0; flop < state.size(); ++flop) {
    compare(fault_free.next_state[flop], faulty.next_state[flop]);
  }
  return miter;
}

/// Tries every value of `support`. The lanes enumerate its first variables, and a counter the rest.
bool is_satisfiable(lanes::Graph& graph, lanes::Lit miter, const lanes::Lits& support) {
  const std::size_t lane_count = get_lane_count();
  const std::uint32_t lane_bit_count =
      std::min<std::size_t>(std::countr_zero(lane_count), support.size());
  const auto result_index = static_cast<std::uint32_t>(support.size());
  const lanes::Lits counter(support.begin() + lane_bit_count, support.end());
  const lanes::Lits next_counter = lanes::add_to_counter(graph, counter, std::array{lanes::kTrue});

  lanes::LogicBlock block;
  lanes::Words state(lane_count, support.size() + 1);
  for (std::uint32_t index = 0; index < support.size(); ++index) {
    block.inputs.push_back({{0, index}, support[index]});
    if (index >= lane_bit_count) block.add_output({0, index}, next_counter[index - lane_bit_count]);
  }
  for (std::size_t index = 0; index < lane_bit_count; ++index) {
    for (std::size_t lane = 0; lane < lane_count; ++lane)
      set_lane(state[index], lane, (lane >> index & 1) != 0);
  }
  block.add_output({0, result_index},
                   graph.make_or(block.add_input(graph, {0, result_index}), miter));

  const lanes::InstructionSet set = lanes::select_instruction_set();
  lanes::Executable(lanes::compile_logic(graph, block, set), set)
      .run(std::array<void*, 1>{state[0]}, std::size_t{1} << counter.size());
  return !state.is_zero(result_index);
}

}  // namespace

bool is_redundant(const Circuit& circuit, const Fault& fault) {
  if (fault.net == circuit.clock && !circuit.netlist.flops.empty()) return false;
  lanes::Graph graph;
  const lanes::Lit miter = build_miter(graph, circuit.netlist, fault);
  if (lanes::is_constant(miter)) return miter == lanes::kFalse;

  const std::vector<bool> cone = graph.compute_fanin_cone({miter});
  lanes::Lits support;
  for (std::size_t node = 0; node < cone.size(); ++node) {
    if (cone[node] && graph[node].kind == lanes::Graph::Kind::kVariable)
      support.push_back(lanes::make_lit(node));
  }
  return support.size() <= kMaxProofInputs && !is_satisfiable(graph, miter, support);
}

}  // namespace pulsesim::faults
