#include "sim/logic/lanes/specialize.h"

#include <stdexcept>

namespace pulsesim::lanes {
namespace {

/// Applies the two-level rules of absorption, contradiction and substitution, which tidy up the
/// multiplexers and majority gates that constants have reduced.
Lit make_simplified_and(Graph& graph, Lit a, Lit b) {
  for (const auto& [outer, other] : {std::pair(a, b), std::pair(b, a)}) {
    const Graph::Node gate = graph[get_node(outer)];
    if (!gate.is_gate()) continue;
    for (const auto& [x, y] : {std::pair(gate.a, gate.b), std::pair(gate.b, gate.a)}) {
      if (get_node(x) != get_node(other)) continue;
      if (gate.kind == Graph::Kind::kAnd && x == other && !is_inverted(outer)) return outer;
      const Lit cofactor = graph.make_gate(gate.kind, invert(kFalse, x == other), y);
      return make_simplified_and(graph, other, invert(cofactor, is_inverted(outer)));
    }
  }
  return graph.make_and(a, b);
}

}  // namespace

Lit Logic::get_input(WordAddress address) {
  const auto [entry, is_new] = variables_.try_emplace(address);
  if (is_new) entry->second = block.add_input(graph, address);
  return entry->second;
}

std::vector<LogicBlock::Port> Logic::import_program(const Program& program,
                                                    const std::function<Lit(WordAddress)>& read) {
  std::vector<LogicBlock::Port> stores;
  Lits lits(program.operations.size());
  for (std::size_t value = 0; value < lits.size(); ++value) {
    const Operation& operation = program.operations[value];
    const Opcode opcode = operation.opcode;
    const Lit a = lits[operation.operands[0]];
    const Lit b = lits[operation.operands[1]];
    if (opcode == Opcode::kLoad) {
      lits[value] = read(operation.address);
    } else if (opcode == Opcode::kConstant) {
      lits[value] = invert(kFalse, operation.immediate != 0);
    } else if (opcode == Opcode::kStore) {
      stores.emplace_back(operation.address, a);
    } else if (opcode == Opcode::kAnd || opcode == Opcode::kAndNot) {
      lits[value] = make_simplified_and(graph, a, invert(b, opcode == Opcode::kAndNot));
    } else if (opcode == Opcode::kOr) {
      lits[value] = invert(make_simplified_and(graph, invert(a), invert(b)));
    } else if (opcode == Opcode::kXor) {
      lits[value] = graph.make_xor(a, b);
    } else {
      throw std::logic_error("operation " + std::to_string(value) + " is not a two-input gate");
    }
  }
  return stores;
}

Logic specialize_program(const Program& program, const KnownWords& known) {
  Logic logic;
  logic.block.outputs = logic.import_program(program, [&](WordAddress address) {
    const std::optional<bool> value = known ? known(address) : std::nullopt;
    return value ? invert(kFalse, *value) : logic.get_input(address);
  });
  return logic;
}

}  // namespace pulsesim::lanes
