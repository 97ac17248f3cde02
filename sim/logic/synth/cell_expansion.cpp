// Replaces each cell with the gates of its Liberty function.
#include <algorithm>

#include "sim/logic/synth/cell_netlist.h"
#include "sim/support/text.h"

namespace pulsesim::synth {
namespace {

/// A recursive-descent parser of Liberty's Boolean expressions, which adds their gates to a
/// netlist. In order of precedence: ! and ', then ^, then & or * or adjacency, then | or +.
class FunctionExpander {
 public:
  using Net = logic::Netlist::Net;
  using Function = logic::Netlist::Function;

  /// `state` is the net of the instance's flip-flop, if it has one.
  FunctionExpander(logic::Netlist& netlist, const CellInstance& instance, Net state)
      : netlist_(netlist), instance_(instance), state_(state) {}

  /// An empty expression is 0.
  Net expand(std::string_view expression) {
    constexpr std::size_t kMaxLength = 2000;  // bounds the recursion
    expression_ = rest_ = expression;
    if (expression.size() > kMaxLength) fail();
    const Net net = expression.empty() ? 0 : parse_or();
    if (!trim_whitespace(rest_).empty()) fail();
    return net;
  }

  Net invert(Net net) { return net < 2 ? net ^ 1 : netlist_.add_gate(Function::kNot, net); }

 private:
  [[noreturn]] void fail() const {
    throw InputError("cannot simulate the cell function " + quote_string(expression_));
  }

  bool is_next(std::string_view symbols) {
    rest_ = trim_whitespace(rest_);
    return !rest_.empty() && symbols.contains(rest_.front());
  }

  bool accept(std::string_view symbols) {
    if (!is_next(symbols)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  Net parse_or() {
    Net net = parse_and();
    while (accept("|+")) net = netlist_.add_gate(Function::kOr, net, parse_and());
    return net;
  }

  Net parse_and() {
    Net net = parse_xor();
    while (accept("&*") || (!is_next("|+)") && !rest_.empty()))
      net = netlist_.add_gate(Function::kAnd, net, parse_xor());
    return net;
  }

  Net parse_xor() {
    Net net = parse_operand();
    while (accept("^")) net = netlist_.add_gate(Function::kXor, net, parse_operand());
    return net;
  }

  Net parse_operand() {
    if (accept("!")) return invert(parse_operand());
    const bool is_nested = accept("(");
    Net net = is_nested ? parse_or() : parse_name();
    if (is_nested && !accept(")")) fail();
    while (accept("'")) net = invert(net);
    return net;
  }

  Net parse_name() {
    const std::string_view name = rest_.substr(0, rest_.find_first_of(" \t()!'^&*|+"));
    rest_.remove_prefix(name.size());
    const Cell& cell = *instance_.cell;
    if (name == "0" || name == "1") return name == "1" ? 1 : 0;
    if (cell.flip_flop && name == cell.flip_flop->state) return state_;
    if (cell.flip_flop && name == cell.flip_flop->inverted_state) return invert(state_);
    const std::optional<std::size_t> pin = cell.find_pin(name);
    if (!pin) fail();
    return instance_.nets[*pin];
  }

  logic::Netlist& netlist_;
  const CellInstance& instance_;
  Net state_;
  std::string_view expression_, rest_;
};

}  // namespace

logic::Design expand_cells(const CellNetlist& cells, logic::Design design) {
  using Net = logic::Netlist::Net;
  logic::Netlist netlist;
  netlist.nets = cells.net_count;
  netlist.inputs = cells.inputs;
  netlist.outputs = cells.outputs;
  netlist.port_order = design.netlist.port_order;
  netlist.signed_ports = design.netlist.signed_ports;
  netlist.clock = design.clock;
  for (const CellInstance& instance : cells.instances) {
    const Net state =
        instance.cell->flip_flop ? netlist.flops.emplace_back(0, netlist.add_net()).q : 0;
    FunctionExpander expander(netlist, instance, state);
    for (std::size_t pin = 0; pin < instance.nets.size(); ++pin) {
      if (!instance.cell->pins[pin].is_output) continue;
      const Net value = expander.expand(instance.cell->pins[pin].function);
      netlist.gates.push_back({logic::Netlist::Function::kOr, {value}, instance.nets[pin]});
    }
  }

  // The flip-flops are the first instances, and their inputs come after all gates.
  for (std::size_t index = 0; logic::Netlist::Flop& flop : netlist.flops) {
    const CellInstance& instance = cells.instances[index++];
    const FlipFlop functions = instance.cell->flip_flop.value_or(FlipFlop{});
    FunctionExpander expander(netlist, instance, flop.q);
    const Net clear = expander.expand(functions.clear);
    const Net preset = expander.expand(functions.preset);
    if (clear != 0 && preset != 0) {
      throw InputError("cannot simulate the mapped flip-flop " + quote_string(instance.name) +
                       ", which has both an asynchronous clear and a preset");
    }
    flop.d = expander.expand(functions.next_state);
    flop.reset_n = expander.invert(std::max(clear, preset));
    flop.reset_value = preset != 0;
    flop.name = instance.name;
  }
  design.netlist = std::move(netlist);
  return design;
}

}  // namespace pulsesim::synth
