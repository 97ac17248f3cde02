#include "sim/logic/faults/unroller.h"

#include "sim/logic/faults/fault_simulator.h"
#include "sim/logic/lanes/import.h"

namespace pulsesim::faults {

Unroller::Unroller(lanes::Graph& graph, const logic::Netlist& netlist)
    : state(netlist.flops.size()),
      graph_(graph),
      netlist_(netlist),
      values_(netlist.nets),
      masks_(netlist.nets) {
  values_[1] = lanes::kTrue;
}

void Unroller::inject_fault(const Fault& fault, lanes::Lit mask) {
  masks_[fault.net][fault.value] = graph_.make_or(masks_[fault.net][fault.value], mask);
}

void Unroller::set_value(logic::Netlist::Net net, lanes::Lit value) {
  const bool has_fault = masks_[net][0] != lanes::kFalse || masks_[net][1] != lanes::kFalse;
  values_[net] = has_fault ? apply_masks(graph_, value, masks_[net]) : value;
}

void Unroller::set_values(const logic::Netlist::Bus& nets, const lanes::Lits& values) {
  for (std::size_t bit = 0; bit < nets.size(); ++bit) set_value(nets[bit], values[bit]);
}

lanes::Lit Unroller::apply_reset(const logic::Netlist::Flop& flop, lanes::Lit value) {
  return graph_.make_mux(values_[flop.reset_n], value,
                         lanes::invert(lanes::kFalse, flop.reset_value));
}

void Unroller::evaluate_registers() {
  for (std::size_t index = 0; const logic::Netlist::Flop& flop : netlist_.flops) {
    set_value(flop.q, apply_reset(flop, state[index++]));
  }
}

void Unroller::evaluate_gates() {
  for (const logic::Netlist::Gate& gate : netlist_.gates) {
    set_value(gate.out, lanes::make_gate(graph_, gate.function, values_[gate.in[0]],
                                         values_[gate.in[1]], values_[gate.in[2]]));
  }
}

void Unroller::apply_posedge() {
  for (std::size_t index = 0; const logic::Netlist::Flop& flop : netlist_.flops) {
    state[index++] = apply_reset(flop, values_[flop.d]);
  }
}

std::vector<bool> find_live_nodes(const lanes::Graph& graph, const lanes::Lits& outputs,
                                  const lanes::Lits& registers, const lanes::Lits& next_state) {
  lanes::Lits next_by_node(graph.size(), lanes::kFalse);
  for (std::size_t index = 0; index < registers.size(); ++index) {
    next_by_node[lanes::get_node(registers[index])] = next_state[index];
  }
  std::vector<bool> is_live(graph.size());
  for (lanes::Lits pending = outputs; !pending.empty();) {
    const std::size_t node = lanes::get_node(pending.back());
    pending.pop_back();
    if (is_live[node]) continue;
    is_live[node] = true;
    pending.push_back(graph[node].is_gate() ? graph[node].a : next_by_node[node]);
    if (graph[node].is_gate()) pending.push_back(graph[node].b);
  }
  return is_live;
}

}  // namespace pulsesim::faults
