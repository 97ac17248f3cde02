// Applies a fault simulation's stimulus on a Verilated part that has the circuit's ports.
#pragma once

#include "sim/logic/dut/dut.h"
#include "sim/logic/faults/stimulus.h"

namespace pulsesim::test {

class DutDriver {
 public:
  DutDriver(logic::Dut& part, const faults::Circuit& circuit, const faults::Stimulus& stimulus)
      : part_(part),
        stimulus_(stimulus),
        clk_(part.find("clk_i")),
        init_oe_(part.find("init_oe_o")) {
    for (const auto& [port, bus] : circuit.netlist.inputs) {
      for (std::size_t bit = 0; bit < bus.size() && port != "clk_i"; ++bit) {
        inputs_.emplace_back(&part[port], bit);
      }
    }
    for (const auto& [port, bus] : circuit.netlist.outputs) {
      (port == "init_o" ? bidirectional_ : outputs_).push_back(&part[port]);
    }
  }

  /// Takes the clock low and drives the inputs of the next clock.
  void drive() {
    for (std::size_t input = 0; input < inputs_.size(); ++input) {
      const bool level = stimulus_.get_level(clock_, input);
      if (clock_ > 0 && level == stimulus_.get_level(clock_ - 1, input)) continue;
      inputs_[input].first->set_bit(inputs_[input].second, level);
    }
    ++clock_;
    set_clock(false);
  }

  void apply_posedge() { set_clock(true); }

  /// A whole clock of a chip. It returns the pins that the chip drove, side by side.
  std::uint64_t step() {
    drive();
    std::uint64_t pins = bidirectional_.front()->get() * init_oe_->get();
    for (const logic::Signal* pin : outputs_) pins = pins << pin->width | pin->get();
    apply_posedge();
    return pins;
  }

 private:
  void set_clock(bool level) {
    if (clk_ != nullptr) clk_->set(level ? 1 : 0);
    part_.eval();
  }

  logic::Dut& part_;
  const faults::Stimulus& stimulus_;
  const logic::Signal *clk_, *init_oe_;
  std::vector<std::pair<const logic::Signal*, int>> inputs_;
  std::vector<const logic::Signal*> outputs_, bidirectional_;
  std::size_t clock_ = 0;
};

}  // namespace pulsesim::test
