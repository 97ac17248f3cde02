#include "sim/logic/faults/fault_simulator.h"

#include "sim/logic/lanes/import.h"
#include "sim/logic/lanes/logic_block.h"

namespace pulsesim::faults {
namespace {

enum SimulatorBuffer : lanes::BufferId { kInputBuffer, kObservedBuffer, kStateBuffer, kMaskBuffer };

}  // namespace

std::size_t get_lane_count() { return lanes::get_lane_count(lanes::select_instruction_set()); }

FaultSimulator::FaultSimulator(const logic::Netlist& netlist, const SimulatorOptions& options)
    : state(get_lane_count(), netlist.flops.size()),
      masks_(get_lane_count(), options.injections.size()) {
  using lanes::Lit;
  lanes::Graph graph;
  lanes::LogicBlock block;

  // By net, then by stuck value: the lanes that have that fault.
  std::vector<std::array<Lit, 2>> mask_lits(netlist.nets);
  std::vector<std::array<std::uint32_t, 2>> mask_indices(netlist.nets);
  std::uint32_t mask_count = 0;
  for (const auto& [fault, lane] : options.injections) {
    if (mask_lits[fault.net][fault.value] == lanes::kFalse) {
      mask_lits[fault.net][fault.value] = block.add_input(graph, {kMaskBuffer, mask_count});
      mask_indices[fault.net][fault.value] = mask_count++;
    }
    set_lane(masks_[mask_indices[fault.net][fault.value]], lane);
  }

  lanes::Lits input_lits(netlist.nets, lanes::kFalse);
  for (const logic::Netlist::Net net : options.tied_high) input_lits[net] = lanes::kTrue;
  for (std::uint32_t index = 0; index < options.inputs.size(); ++index) {
    input_lits[options.inputs[index]] = block.add_input(graph, {kInputBuffer, index});
  }
  std::map<std::string, lanes::Lits> ports;
  for (const auto& [name, bus] : netlist.inputs) {
    for (const logic::Netlist::Net net : bus) ports[name].push_back(input_lits[net]);
  }
  lanes::Lits registers;
  for (std::uint32_t index = 0; index < netlist.flops.size(); ++index) {
    registers.push_back(block.add_input(graph, {kStateBuffer, index}));
    state.fill(index, netlist.flops[index].initial_value);
  }

  const lanes::ClockLogic cycle = lanes::import_clock(
      graph, netlist, ports, registers,
      [&](logic::Netlist::Net net, Lit lit) { return apply_masks(graph, lit, mask_lits[net]); });
  for (std::uint32_t index = 0; index < options.observed.size(); ++index) {
    block.add_output({kObservedBuffer, index}, cycle.nets[options.observed[index]]);
  }
  const Lit has_no_clock = graph.make_or(mask_lits[options.clock][0], mask_lits[options.clock][1]);
  for (std::uint32_t index = 0; index < netlist.flops.size(); ++index) {
    block.add_output(
        {kStateBuffer, index},
        graph.make_mux(has_no_clock, cycle.nets[netlist.flops[index].q], cycle.next_state[index]));
  }

  const lanes::InstructionSet set = lanes::select_instruction_set();
  const std::array<lanes::BufferLayout, 2> layouts{
      {{options.inputs.size(), options.broadcast_inputs}, {options.observed.size()}}};
  executable_ = lanes::Executable(lanes::compile_logic(graph, block, set), set, layouts);
}

void FaultSimulator::run(const lanes::Limb* inputs, lanes::Limb* observed,
                         std::size_t cycle_count) {
  executable_.run(
      std::array<void*, 4>{const_cast<lanes::Limb*>(inputs), observed, state[0], masks_[0]},
      cycle_count);
}

}  // namespace pulsesim::faults
