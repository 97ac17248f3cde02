#include "sim/logic/lanes/circuit.h"

#include <algorithm>

namespace pulsesim::lanes {
namespace {

const logic::Netlist::Bus& find_lfsr(const logic::Netlist& netlist,
                                     const DesignConstraints& constraints) {
  for (const auto& [name, bus] : netlist.wires) {
    if (name.ends_with(constraints.lfsr) && bus.size() <= 32) return bus;
  }
  throw UnsupportedDesignError("there is no register " + constraints.lfsr + " of at most 32 bits");
}

/// The flip-flops, with those of the LFSR first and in order.
std::vector<logic::Netlist::Flop> move_lfsr_first(std::vector<logic::Netlist::Flop> flops,
                                                  const logic::Netlist::Bus& bus) {
  for (std::size_t bit = 0; bit < bus.size(); ++bit) {
    const auto found = std::find_if(flops.begin() + bit, flops.end(), [&](const auto& flop) {
      return flop.q == bus[bit] && flop.reset_n != 1;
    });
    if (found == flops.end())
      throw UnsupportedDesignError("a bit of the LFSR is not a flip-flop with a reset");
    std::swap(flops[bit], *found);
  }
  return flops;
}

std::vector<std::uint32_t> compute_lfsr_matrix(Graph& graph, const Registers& lfsr) {
  const std::vector<bool> cone = graph.compute_fanin_cone(get_next_lits(lfsr));
  for (std::size_t node = 0; node < cone.size(); ++node) {
    if (cone[node] && graph[node].kind == Graph::Kind::kAnd) {
      throw UnsupportedDesignError("the LFSR's feedback is not made of XOR gates");
    }
  }
  const auto compute_next_state = [&](unsigned state) {
    Rewrite value(graph);
    for (std::size_t bit = 0; bit < lfsr.size(); ++bit) {
      value.bind(lfsr[bit].current, state >> bit & 1);
    }
    unsigned next = 0;
    for (std::size_t bit = 0; bit < lfsr.size(); ++bit) {
      const Lit lit = value(lfsr[bit].next);
      if (!is_constant(lit)) throw UnsupportedDesignError("the LFSR depends on other logic");
      next |= lit << bit;
    }
    return next;
  };
  if (compute_next_state(0) != 0) throw UnsupportedDesignError("the LFSR's feedback is inverted");
  std::vector<std::uint32_t> columns(lfsr.size());
  for (std::size_t bit = 0; bit < columns.size(); ++bit)
    columns[bit] = compute_next_state(1U << bit);
  return columns;
}

void separate_config_registers(const Graph& graph, Circuit& circuit, Lits others) {
  Registers& registers = circuit.state_registers;
  auto config_begin = registers.begin();
  for (bool changed = true; changed;) {
    const std::vector<bool> is_variable = graph.compute_fanout_cone(others);
    const auto first = config_begin;
    config_begin = std::stable_partition(first, registers.end(), [&](const Register& r) {
      return r.reset_value || is_variable[get_node(r.next)];
    });
    others.append_range(get_current_lits({first, config_begin}));
    changed = config_begin != first;
  }
  circuit.config_registers.assign(config_begin, registers.end());
  registers.erase(config_begin, registers.end());
}

}  // namespace

Circuit import_circuit(Graph& graph, const logic::Netlist& netlist,
                       const DesignConstraints& constraints) {
  Lits net_lits(netlist.nets, kFalse);
  const logic::Netlist::Net reset = netlist.inputs.at(constraints.reset).front();
  net_lits[1] = net_lits[reset] = kTrue;
  const auto add_pins = [&](const std::vector<std::string>& names) {
    Lits bits;
    for (const std::string& name : names) {
      for (const auto net : netlist.inputs.at(name))
        bits.push_back(net_lits[net] = graph.make_variable());
    }
    return bits;
  };
  Circuit circuit;
  circuit.port = add_pins(constraints.port);
  circuit.settings = add_pins(constraints.settings);
  circuit.levels = add_pins(constraints.levels);
  circuit.streams = add_pins(constraints.streams);

  const logic::Netlist::Bus& lfsr = find_lfsr(netlist, constraints);
  const std::vector<logic::Netlist::Flop> flops = move_lfsr_first(netlist.flops, lfsr);
  for (const logic::Netlist::Flop& flop : flops) net_lits[flop.q] = graph.make_variable();
  for (const logic::Netlist::Gate& gate : netlist.gates) {
    const auto& in = gate.in;
    if (std::count(in.begin(), in.end(), reset) > 0)
      throw UnsupportedDesignError("a gate reads the reset pin");
    net_lits[gate.out] =
        make_gate(graph, gate.function, net_lits[in[0]], net_lits[in[1]], net_lits[in[2]]);
  }
  for (const logic::Netlist::Flop& flop : flops) {
    if (flop.d == reset || (flop.reset_n != 1 && flop.reset_n != reset)) {
      throw UnsupportedDesignError(
          "a flip-flop is reset by something other than the reset pin's level");
    }
    circuit.state_registers.push_back({net_lits[flop.q], net_lits[flop.d]});
    if (flop.reset_n == reset) circuit.state_registers.back().reset_value = flop.reset_value;
  }
  circuit.output = net_lits[netlist.outputs.at(constraints.output).front()];
  remove_dead_registers(graph, circuit.state_registers, {circuit.output}, lfsr.size());
  circuit.lfsr_matrix = compute_lfsr_matrix(
      graph, {circuit.state_registers.begin(), circuit.state_registers.begin() + lfsr.size()});

  Lits other_pins = circuit.streams;
  other_pins.append_range(circuit.levels);
  other_pins.append_range(circuit.settings);
  separate_config_registers(graph, circuit, other_pins);
  Lits roots = get_next_lits(circuit.state_registers);
  roots.push_back(circuit.output);
  if (intersects(roots, graph.compute_fanout_cone(circuit.port))) {
    throw UnsupportedDesignError("the port's pins reach beyond the registers that they load");
  }
  if (intersects({circuit.output}, graph.compute_fanout_cone(circuit.streams))) {
    throw UnsupportedDesignError("an input reaches the output without passing a register");
  }
  return circuit;
}

void remove_dead_registers(const Graph& graph, Registers& registers, Lits roots,
                           std::size_t kept_count) {
  auto dead = registers.begin() + kept_count;
  roots.append_range(get_next_lits({registers.begin(), dead}));
  for (bool changed = true; changed;) {
    const std::vector<bool> live = graph.compute_fanin_cone(roots);
    const auto first = dead;
    dead = std::stable_partition(first, registers.end(),
                                 [&](const Register& r) { return live[get_node(r.current)]; });
    roots.append_range(get_next_lits({first, dead}));
    changed = dead != first;
  }
  registers.erase(dead, registers.end());
}

Lits get_current_lits(std::span<const Register> registers) {
  Lits lits;
  for (const Register& r : registers) lits.push_back(r.current);
  return lits;
}

Lits get_next_lits(std::span<const Register> registers) {
  Lits lits;
  for (const Register& r : registers) lits.push_back(r.next);
  return lits;
}

bool intersects(const Lits& lits, const std::vector<bool>& nodes) {
  return std::ranges::any_of(lits, [&](Lit lit) { return nodes[get_node(lit)]; });
}

}  // namespace pulsesim::lanes
