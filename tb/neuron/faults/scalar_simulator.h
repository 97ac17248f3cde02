// A gate-by-gate simulator of one netlist with one fault: the reference for the lane engine.
#pragma once

#include <optional>

#include "sim/logic/faults/circuit.h"

namespace pulsesim::test {

class ScalarSimulator {
 public:
  ScalarSimulator(const faults::Circuit& circuit, std::optional<faults::Fault> fault)
      : flops(circuit.netlist.flops),
        state(flops.size()),
        gates_(circuit.netlist.gates),
        fault_(fault.value_or(faults::Fault{})),
        stopped_(fault_.net != 0 && fault_.net == circuit.clock),
        nets_(circuit.netlist.nets) {
    nets_[1] = 1;
  }

  bool operator[](logic::Netlist::Net net) const { return nets_[net] != 0; }
  void set(logic::Netlist::Net net, bool value) {
    nets_[net] = (net == fault_.net ? fault_.value : value) ? 1 : 0;
  }

  void eval_combinational() {
    for (std::size_t k = 0; k < flops.size(); ++k) {
      if (!(*this)[flops[k].reset_n]) state[k] = flops[k].reset_value ? 1 : 0;
      set(flops[k].q, state[k] != 0);
    }
    // A truth table for each Netlist::Function; the index is S, B, A.
    static constexpr int kTables[] = {0x55, 0x88, 0xee, 0x66, 0x99, 0x77, 0x11, 0x22, 0xbb, 0xca};
    std::uint8_t* const nets = nets_.data();
    for (const logic::Netlist::Gate& gate : gates_) {
      const logic::Netlist::Net* const in = gate.in.data();
      const int row = 4 * nets[in[2]] + 2 * nets[in[1]] + nets[in[0]];
      nets[gate.out] = gate.out == fault_.net ? static_cast<int>(fault_.value)
                                              : kTables[static_cast<int>(gate.function)] >> row & 1;
    }
  }

  void apply_posedge() {
    for (std::size_t k = 0; k < flops.size() && !stopped_; ++k) {
      if ((*this)[flops[k].reset_n]) state[k] = nets_[flops[k].d];
    }
  }

  std::vector<logic::Netlist::Flop> flops;
  std::vector<std::uint8_t> state;

 private:
  const std::vector<logic::Netlist::Gate>& gates_;
  faults::Fault fault_;
  bool stopped_;
  std::vector<std::uint8_t> nets_;
};

}  // namespace pulsesim::test
