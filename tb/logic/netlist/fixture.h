// Loads Verilog text, and simulates a netlist one bit at a time.
#pragma once

#include <gmock/gmock.h>

#include <cstdlib>

#include "sim/logic/lanes/import.h"
#include "sim/logic/netlist/design.h"
#include "sim/support/error.h"
#include "tb/harness/sandbox.h"

namespace pulsesim::test {

class FrontEnd : public testing::Test {
 protected:
  FrontEnd() { setenv("PULSESIM_CACHE", sandbox_.path("cache").c_str(), 1); }

  static logic::Design load_text(const std::string& text, logic::DesignSpec spec = {}) {
    spec.sources.push_back({"dut.sv", text});
    return logic::load_design(spec, {}, logic::Optimization::kNone);
  }

  /// The message with which the design is rejected.
  static std::string get_rejection(const std::string& text, const logic::DesignSpec& spec = {}) {
    try {
      load_text(text, spec);
    } catch (const InputError& error) {
      return error.what();
    }
    return "accepted";
  }

  Sandbox sandbox_;
};

/// The value of output `y` in each cycle, given the inputs that change in that cycle.
inline std::vector<unsigned> simulate_netlist(
    const logic::Netlist& netlist, const std::vector<std::map<std::string, unsigned>>& cycles) {
  // Every literal is a constant, so importing a cycle evaluates it.
  lanes::Graph graph;
  lanes::Lits state;
  for (const auto& flop : netlist.flops) state.push_back(flop.initial_value ? 1 : 0);
  std::map<std::string, lanes::Lits> inputs;
  std::vector<unsigned> outputs;
  for (const auto& changes : cycles) {
    for (const auto& [port, value] : changes) {
      inputs[port].resize(netlist.inputs.at(port).size());
      for (unsigned bit = 0; lanes::Lit& lit : inputs[port]) lit = value >> bit++ & 1;
    }
    const lanes::ClockLogic clock = lanes::import_clock(graph, netlist, inputs, state);
    outputs.push_back(0);
    for (unsigned bit = 0; const auto net : netlist.outputs.at("y")) {
      outputs.back() |= clock.nets[net] << bit++;
    }
    state = clock.next_state;
  }
  return outputs;
}

}  // namespace pulsesim::test
