#include "sim/logic/lanes/import.h"

#include <algorithm>

namespace pulsesim::lanes {
namespace {

using logic::Netlist;

/// Evaluates nets on demand, depth first, so that each cone's nodes are adjacent in the graph.
class NetEvaluator {
 public:
  NetEvaluator(Graph& graph, const Netlist& netlist, const std::map<std::string, Lits>& inputs,
               const Lits& state, const NetFilter& filter)
      : graph_(graph),
        netlist_(netlist),
        state_(state),
        filter_(filter),
        drivers_(netlist.nets),
        values_(netlist.nets, kUnvisited) {
    values_[0] = kFalse;
    values_[1] = kTrue;
    for (const Netlist::Gate& gate : netlist.gates) drivers_[gate.out].gate = &gate;
    for (const Netlist::Flop& flop : netlist.flops) drivers_[flop.q].flop = &flop;
    for (const auto& [name, bits] : inputs) {
      const Netlist::Bus& bus = netlist.inputs.at(name);
      for (std::size_t bit = 0; bit < bus.size(); ++bit) set_value(bus[bit], bits.at(bit));
    }
  }

  Lit evaluate(Netlist::Net root) {
    push_if_unknown(root);
    while (!stack_.empty()) {
      const Netlist::Net net = stack_.back();
      const auto [gate, flop] = drivers_[net];
      Lit value = kFalse;
      if (gate != nullptr) {
        const auto [a, b, select] = gate->in;
        if (push_if_unknown(a) || push_if_unknown(b) || push_if_unknown(select)) continue;
        value = make_gate(graph_, gate->function, values_[a], values_[b], values_[select]);
      } else if (flop != nullptr) {
        if (push_if_unknown(flop->reset_n)) continue;
        value = apply_reset(*flop, values_[flop->reset_n], state_.at(flop - netlist_.flops.data()));
      }
      set_value(net, value);
      stack_.pop_back();
    }
    return values_[root];
  }

  Lit apply_reset(const Netlist::Flop& flop, Lit reset_n, Lit value) {
    return graph_.make_mux(reset_n, value, invert(kFalse, flop.reset_value));
  }

 private:
  static constexpr Lit kUnvisited = ~Lit{0};
  static constexpr Lit kOnStack = kUnvisited - 1;

  struct Driver {
    const Netlist::Gate* gate = nullptr;
    const Netlist::Flop* flop = nullptr;
  };

  void set_value(Netlist::Net net, Lit value) {
    values_[net] = filter_ ? filter_(net, value) : value;
  }

  bool push_if_unknown(Netlist::Net net) {
    if (values_[net] == kOnStack) {
      const auto q = std::find_if(std::ranges::find(stack_, net), stack_.end(),
                                  [&](Netlist::Net n) { return drivers_[n].flop != nullptr; });
      throw UnsupportedDesignError(q == stack_.end()
                                       ? "the netlist has a combinational loop"
                                       : "the asynchronous reset of flip-flop " +
                                             drivers_[*q].flop->name + " depends on its output");
    }
    if (values_[net] != kUnvisited) return false;
    values_[net] = kOnStack;
    stack_.push_back(net);
    return true;
  }

  Graph& graph_;
  const Netlist& netlist_;
  const Lits& state_;
  const NetFilter& filter_;
  std::vector<Driver> drivers_;
  Lits values_;
  Netlist::Bus stack_;
};

}  // namespace

ClockLogic import_clock(Graph& graph, const Netlist& netlist,
                        const std::map<std::string, Lits>& inputs, const Lits& state,
                        const NetFilter& filter) {
  NetEvaluator before_edge(graph, netlist, inputs, state, filter);
  Lits sampled;
  for (const Netlist::Flop& flop : netlist.flops) {
    const Lit reset_n = before_edge.evaluate(flop.reset_n);
    sampled.push_back(before_edge.apply_reset(flop, reset_n, before_edge.evaluate(flop.d)));
  }
  ClockLogic clock{Lits(netlist.nets), sampled};
  for (Netlist::Net net = 0; net < netlist.nets; ++net) clock.nets[net] = before_edge.evaluate(net);

  NetEvaluator after_edge(graph, netlist, inputs, sampled, filter);
  for (std::size_t index = 0; index < sampled.size(); ++index) {
    const Netlist::Flop& flop = netlist.flops[index];
    const Lit reset_n = after_edge.evaluate(flop.reset_n);
    if (reset_n == clock.nets[flop.reset_n]) continue;
    clock.next_state[index] = after_edge.apply_reset(flop, reset_n, sampled[index]);
  }
  return clock;
}

Lit make_gate(Graph& graph, Netlist::Function function, Lit a, Lit b, Lit select) {
  using enum Netlist::Function;
  switch (function) {
    case kNot:
      return invert(a);
    case kAnd:
    case kNand:
      return invert(graph.make_and(a, b), function == kNand);
    case kOr:
    case kNor:
      return invert(graph.make_or(a, b), function == kNor);
    case kXor:
    case kXnor:
      return invert(graph.make_xor(a, b), function == kXnor);
    case kAndNot:
      return graph.make_and(a, invert(b));
    case kOrNot:
      return graph.make_or(a, invert(b));
    case kMux:
      break;
  }
  return graph.make_mux(select, b, a);
}

}  // namespace pulsesim::lanes
