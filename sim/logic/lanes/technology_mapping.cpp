#include "sim/logic/lanes/technology_mapping.h"

#include <algorithm>
#include <optional>
#include <stdexcept>

namespace pulsesim::lanes {
namespace {

/// A value, or its complement.
struct Signal {
  static constexpr Value kUnmapped = ~Value{0};

  Value value = kUnmapped;
  bool is_complemented = false;
};

/// What both mappers share: the loads, the signal of each node, and the stores.
class Cover {
 public:
  Cover(const Graph& graph, const LogicBlock& block) : block_(block), signals_(graph.size()) {
    for (const auto& [address, lit] : block.inputs) {
      signals_[get_node(lit)] = {program_.add_load(address), is_inverted(lit)};
    }
  }

  Signal get_signal(Lit lit) const {
    const Signal signal = signals_[get_node(lit)];
    if (signal.value == Signal::kUnmapped) {
      throw std::logic_error("variable " + std::to_string(get_node(lit)) + " is not a block input");
    }
    return {signal.value, signal.is_complemented != is_inverted(lit)};
  }

  void define(std::size_t node, const Operation& operation, bool is_complemented) {
    signals_[node] = {program_.add(operation), is_complemented};
  }

  Program finish() {
    const Value zeros = program_.add_constant(0);
    const Value ones = program_.add_constant(~std::uint64_t{0});
    std::vector<std::optional<Value>> complements(program_.operations.size());
    for (const auto& [address, lit] : block_.outputs) {
      auto [value, is_complemented] =
          is_constant(lit) ? Signal{lit == kTrue ? ones : zeros} : get_signal(lit);
      if (is_complemented) {
        if (!complements[value])
          complements[value] = program_.add_binary(Opcode::kXor, value, ones);
        value = *complements[value];
      }
      const Operation& source = program_.operations[value];
      if (source.opcode != Opcode::kLoad || source.address != address) {
        program_.add_store(address, value);
      }
    }
    return std::move(program_);
  }

 private:
  const LogicBlock& block_;
  std::vector<Signal> signals_;
  Program program_;
};

struct Cut {
  std::array<std::uint32_t, 3> leaves{};  // nodes, ascending
  std::uint8_t leaf_count = 0;
  std::uint8_t truth_table = 0;

  std::span<const std::uint32_t> get_leaves() const { return {leaves.data(), leaf_count}; }
};

Cut make_trivial_cut(std::size_t node) {
  return {{static_cast<std::uint32_t>(node)}, 1, kOperandTruthTables[0]};
}

/// The function of `part` over the leaves of `whole`, which include its own.
unsigned expand_truth_table(const Cut& part, const Cut& whole) {
  std::array<unsigned, 3> tables{};
  for (std::size_t leaf = 0; leaf < part.leaf_count; ++leaf) {
    const auto found = std::ranges::find(whole.leaves, part.leaves[leaf]);
    tables[leaf] = kOperandTruthTables[found - whole.leaves.begin()];
  }
  return apply_truth_table(part.truth_table, tables[0], tables[1], tables[2]);
}

std::optional<Cut> merge_cuts(const Graph::Node& gate, const Cut& a, const Cut& b) {
  std::array<std::uint32_t, 6> leaves{};
  const auto end = std::ranges::set_union(a.get_leaves(), b.get_leaves(), leaves.begin()).out;
  if (end - leaves.begin() > 3) return std::nullopt;
  Cut cut{{leaves[0], leaves[1], leaves[2]}, static_cast<std::uint8_t>(end - leaves.begin())};
  const unsigned table_a = expand_truth_table(a, cut) ^ (is_inverted(gate.a) ? 0xff : 0);
  const unsigned table_b = expand_truth_table(b, cut) ^ (is_inverted(gate.b) ? 0xff : 0);
  cut.truth_table = gate.kind == Graph::Kind::kAnd ? table_a & table_b : table_a ^ table_b;
  return cut;
}

/// By node, the cut of least area flow: the operations in its cone, each divided by its fanout.
std::vector<Cut> select_cuts(const Graph& graph, const std::vector<std::size_t>& gates,
                             const std::vector<float>& fanouts) {
  constexpr std::size_t kKeptCutCount = 4;
  std::vector<std::array<Cut, kKeptCutCount>> kept(graph.size());
  std::vector<float> flows(graph.size());
  std::vector<Cut> best(graph.size());
  const auto compute_flow = [&](const Cut& cut) {
    float flow = 1;
    for (const std::uint32_t leaf : cut.get_leaves()) flow += flows[leaf];
    return std::pair(flow, cut.leaf_count);
  };
  const auto visit_cuts = [&](Lit lit, const auto& visit) {
    visit(make_trivial_cut(get_node(lit)));
    for (const Cut& cut : kept[get_node(lit)]) {
      if (cut.leaf_count > 0) visit(cut);
    }
  };
  std::vector<Cut> cuts;
  for (const std::size_t node : gates) {
    cuts.clear();
    visit_cuts(graph[node].a, [&](const Cut& a) {
      visit_cuts(graph[node].b, [&](const Cut& b) {
        const std::optional<Cut> cut = merge_cuts(graph[node], a, b);
        if (!cut || std::ranges::contains(cuts, cut->leaves, &Cut::leaves)) return;
        cuts.insert(std::ranges::upper_bound(cuts, compute_flow(*cut), {}, compute_flow), *cut);
      });
    });
    cuts.resize(kKeptCutCount);
    std::ranges::copy(cuts, kept[node].begin());
    best[node] = cuts.front();
    flows[node] = compute_flow(cuts.front()).first / fanouts[node];
  }
  return best;
}

}  // namespace

Program map_to_binary(const Graph& graph, const LogicBlock& block) {
  Cover cover(graph, block);
  for (const std::size_t node : list_gates(graph, block)) {
    Signal a = cover.get_signal(graph[node].a);
    Signal b = cover.get_signal(graph[node].b);
    if (a.is_complemented) std::swap(a, b);
    if (graph[node].kind == Graph::Kind::kXor) {
      cover.define(node, {Opcode::kXor, {a.value, b.value}},
                   a.is_complemented != b.is_complemented);
    } else if (a.is_complemented) {
      cover.define(node, {Opcode::kOr, {a.value, b.value}}, true);
    } else {
      const Opcode opcode = b.is_complemented ? Opcode::kAndNot : Opcode::kAnd;
      cover.define(node, {opcode, {a.value, b.value}}, false);
    }
  }
  return cover.finish();
}

Program map_to_ternary(const Graph& graph, const LogicBlock& block) {
  const std::vector<std::size_t> gates = list_gates(graph, block);
  std::vector<float> fanouts(graph.size());
  std::vector<bool> is_needed(graph.size());
  std::vector<bool> is_complemented(graph.size());
  for (const LogicBlock::Port& output : block.outputs) {
    ++fanouts[get_node(output.lit)];
    is_needed[get_node(output.lit)] = true;
    is_complemented[get_node(output.lit)] = is_inverted(output.lit);
  }
  for (const std::size_t node : gates) {
    ++fanouts[get_node(graph[node].a)];
    ++fanouts[get_node(graph[node].b)];
  }
  const std::vector<Cut> cuts = select_cuts(graph, gates, fanouts);
  for (std::size_t node = graph.size(); node-- > 0;) {
    if (!is_needed[node]) continue;
    for (const std::uint32_t leaf : cuts[node].get_leaves()) is_needed[leaf] = true;
  }

  Cover cover(graph, block);
  for (const std::size_t node : gates) {
    if (!is_needed[node]) continue;
    const Cut& cut = cuts[node];
    Operation operation{Opcode::kTernary};
    std::array<unsigned, 3> tables{};
    for (std::size_t index = 0; index < 3; ++index) {
      const Signal leaf =
          cover.get_signal(make_lit(cut.leaves[index < cut.leaf_count ? index : 0]));
      operation.operands[index] = leaf.value;
      tables[index] = kOperandTruthTables[index] ^ (leaf.is_complemented ? 0xff : 0);
    }
    const unsigned table = apply_truth_table(cut.truth_table, tables[0], tables[1], tables[2]);
    operation.immediate = (is_complemented[node] ? ~table : table) & 0xff;
    cover.define(node, operation, is_complemented[node]);
  }
  return cover.finish();
}

}  // namespace pulsesim::lanes
