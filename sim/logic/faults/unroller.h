// Symbolic simulation of part of a netlist: each clock adds its logic to a graph. Unlike
// lanes::import_clock(), it lets the caller read the registers before it supplies the inputs, and
// drive nets that are not ports.
#pragma once

#include <array>
#include <vector>

#include "sim/logic/faults/fault.h"
#include "sim/logic/lanes/graph.h"

namespace pulsesim::faults {

/// In each clock: set the asynchronous resets, evaluate_registers(), set the other undriven nets,
/// evaluate_gates(), apply_posedge(). No gate of the netlist may drive an asynchronous reset.
class Unroller {
 public:
  /// Both must outlive it. Every net starts at 0.
  Unroller(lanes::Graph& graph, const logic::Netlist& netlist);

  /// From now on the fault is present where `mask` is true.
  void inject_fault(const Fault& fault, lanes::Lit mask);

  void set_value(logic::Netlist::Net net, lanes::Lit value);
  void set_values(const logic::Netlist::Bus& nets, const lanes::Lits& values);
  [[nodiscard]] lanes::Lit get_value(logic::Netlist::Net net) const { return values_[net]; }

  void evaluate_registers();
  void evaluate_gates();
  void apply_posedge();

  lanes::Lits state;  ///< by flip-flop

 private:
  lanes::Lit apply_reset(const logic::Netlist::Flop& flop, lanes::Lit value);

  lanes::Graph& graph_;
  const logic::Netlist& netlist_;
  lanes::Lits values_;                            // by net
  std::vector<std::array<lanes::Lit, 2>> masks_;  // by net, then by stuck value
};

/// By node: whether it can affect `outputs` in this or any later iteration, where each variable of
/// `registers` takes the corresponding value of `next_state` between iterations.
[[nodiscard]] std::vector<bool> find_live_nodes(const lanes::Graph& graph,
                                                const lanes::Lits& outputs,
                                                const lanes::Lits& registers,
                                                const lanes::Lits& next_state);

}  // namespace pulsesim::faults
