#include "sim/logic/faults/ternary_analysis.h"

#include <utility>

namespace pulsesim::faults {
namespace {

/// A netlist in dual-rail form: each net becomes a pair that says which values it can have.
class DualRailNetlist {
 public:
  using Net = logic::Netlist::Net;
  using Function = logic::Netlist::Function;

  struct Rails {
    Net low = 1, high = 0;
    Rails operator~() const { return {high, low}; }
  };

  /// An input net keeps its number as its high rail. Flip-flop i becomes flip-flops 2i (the low
  /// rail) and 2i + 1.
  explicit DualRailNetlist(const logic::Netlist& original) : rails(original.nets) {
    netlist.nets = original.nets;
    netlist.inputs = original.inputs;
    rails[1] = ~rails[0];
    for (const auto& [name, bus] : original.inputs) {
      for (const Net net : bus) rails[net] = {netlist.add_gate(Function::kNot, net), net};
    }
    for (const logic::Netlist::Flop& flop : original.flops) {
      rails[flop.q] = {netlist.add_net(), netlist.add_net()};
    }
    for (const logic::Netlist::Gate& gate : original.gates) {
      // Buffers give each rail a net of its own, on which a fault can be injected.
      const Rails result =
          add_gate(gate.function, rails[gate.in[0]], rails[gate.in[1]], rails[gate.in[2]]);
      rails[gate.out] = {add_or(result.low, 0), add_or(result.high, 0)};
    }
    for (const logic::Netlist::Flop& flop : original.flops) {
      const Net reset_n = rails[flop.reset_n].high;
      netlist.flops.push_back({rails[flop.d].low, rails[flop.q].low, reset_n, !flop.reset_value});
      netlist.flops.push_back({rails[flop.d].high, rails[flop.q].high, reset_n, flop.reset_value});
    }
  }

  logic::Netlist netlist;
  std::vector<Rails> rails;  // by original net

 private:
  Net add_and(Net a, Net b) { return netlist.add_gate(Function::kAnd, a, b); }
  Net add_or(Net a, Net b) { return netlist.add_gate(Function::kOr, a, b); }
  Rails add_conjunction(Rails a, Rails b) {
    return {add_or(a.low, b.low), add_and(a.high, b.high)};
  }

  Rails add_mux(Rails select, Rails high, Rails low) {
    const auto add_rail = [&](Net Rails::* rail) {
      const Net when_high = add_and(select.high, high.*rail);
      return add_or(when_high, add_and(select.low, low.*rail));
    };
    return {add_rail(&Rails::low), add_rail(&Rails::high)};
  }

  Rails add_gate(Function function, Rails a, Rails b, Rails select) {
    switch (function) {
        // clang-format off
      case Function::kNot: return ~a;
      case Function::kAnd: return add_conjunction(a, b);
      case Function::kNand: return ~add_conjunction(a, b);
      case Function::kAndNot: return add_conjunction(a, ~b);
      case Function::kOr: return ~add_conjunction(~a, ~b);
      case Function::kNor: return add_conjunction(~a, ~b);
      case Function::kOrNot: return ~add_conjunction(~a, b);
      case Function::kXor: return add_mux(a, ~b, b);
      case Function::kXnor: return add_mux(a, b, ~b);
      case Function::kMux: return add_mux(select, b, a);
        // clang-format on
    }
    std::unreachable();
  }
};

}  // namespace

PossibleValues find_possible_values(const logic::Netlist& netlist, const SimulatorOptions& options,
                                    const lanes::Words& state, const lanes::Words& inputs,
                                    std::size_t period) {
  const DualRailNetlist dual(netlist);
  SimulatorOptions dual_options{options.inputs, options.tied_high};
  for (const logic::Netlist::Net net : options.observed) {
    dual_options.observed.append_range(std::array{dual.rails[net].low, dual.rails[net].high});
  }
  for (const auto& [fault, lane] : options.injections) {
    if (dual.rails[fault.net].high == 0) continue;  // this netlist does not drive the net
    dual_options.injections.push_back({{dual.rails[fault.net].low, !fault.value}, lane});
    dual_options.injections.push_back({{dual.rails[fault.net].high, fault.value}, lane});
  }
  FaultSimulator simulator(dual.netlist, dual_options);
  const std::size_t limb_count = state.get_limb_count();
  for (std::size_t flop = 0; flop < state.size(); ++flop) {
    simulator.state.copy(2 * flop + 1, state[flop]);
    for (std::size_t limb = 0; limb < limb_count; ++limb) {
      simulator.state[2 * flop][limb] = ~state[flop][limb];
    }
  }

  // The state at the start of a period is joined with its successor until that is a fixed point.
  const std::size_t value_count = period * options.observed.size();
  lanes::Words observed(state.get_lane_count(), 2 * value_count);
  for (bool is_fixed_point = false; !is_fixed_point;) {
    const lanes::Words previous = simulator.state;
    simulator.run(inputs[0], observed[0], period);
    for (std::size_t limb = 0; limb < previous.size() * limb_count; ++limb) {
      simulator.state[0][limb] |= previous[0][limb];
    }
    is_fixed_point = simulator.state.equals(0, previous[0], previous.size());
  }

  PossibleValues values{{state.get_lane_count(), value_count},
                        {state.get_lane_count(), value_count}};
  for (std::size_t index = 0; index < value_count; ++index) {
    values.can_be_low.copy(index, observed[2 * index]);
    values.can_be_high.copy(index, observed[2 * index + 1]);
  }
  return values;
}

}  // namespace pulsesim::faults
