#include "sim/logic/lanes/resubstitution.h"

#include <algorithm>
#include <bitset>

namespace pulsesim::lanes {
namespace {

constexpr std::size_t kMaxLeafCount = 8;
constexpr std::size_t kMaxDivisorCount = 64;
constexpr std::size_t kMaxScannedFanouts = 40;

using TruthTable = std::bitset<1U << kMaxLeafCount>;
using Kind = Graph::Kind;

TruthTable complement_if(const TruthTable& table, bool condition) {
  return condition ? ~table : table;
}

class Resubstitution {
 public:
  explicit Resubstitution(Logic& logic) : logic_(logic), nodes_(logic.graph.size()) {
    for (const std::size_t node : list_gates(logic.graph, logic.block)) {
      connect(node, logic.graph[node]);
    }
    for (const LogicBlock::Port& output : logic.block.outputs) ++get(output.lit).reference_count;
  }

  void run(bool accepts_zero_gain) {
    for (std::size_t root = 0, end = nodes_.size(); root < end; ++root) {
      if (!nodes_[root].gate.is_gate() || nodes_[root].reference_count == 0) continue;
      // Gates that a replacement frees cannot be its divisors, so it also tries to free fewer.
      if (!try_replace(root, kUnlimitedDepth, accepts_zero_gain)) try_replace(root, 2, false);
    }
    Lits images(nodes_.size(), kUnbuilt);
    for (LogicBlock::Port& output : logic_.block.outputs) output.lit = build(output.lit, images);
  }

 private:
  static constexpr Lit kUnbuilt = ~Lit{0};
  static constexpr int kUnlimitedDepth = -1;

  struct Node {
    Graph::Node gate;  // kConstant for the constant and the inputs
    int reference_count = 0;
    std::vector<std::size_t> fanouts;  // may include former ones
    std::size_t visit_stamp = 0, leaf_stamp = 0, table_stamp = 0, divisor_stamp = 0;
    TruthTable table;
  };

  Node& get(Lit lit) { return nodes_[get_node(lit)]; }
  TruthTable get_table(Lit lit) { return complement_if(get(lit).table, is_inverted(lit)); }
  TruthTable evaluate(const Graph::Node& gate) {
    const TruthTable a = get_table(gate.a);
    return gate.kind == Kind::kAnd ? a & get_table(gate.b) : a ^ get_table(gate.b);
  }

  void connect(std::size_t node, const Graph::Node& gate) {
    nodes_[node].gate = gate;
    for (const Lit fanin : {gate.a, gate.b}) {
      ++get(fanin).reference_count;
      get(fanin).fanouts.push_back(node);
    }
  }

  Lit add_gate(const Graph::Node& gate) {
    nodes_.emplace_back();
    connect(nodes_.size() - 1, gate);
    return make_lit(nodes_.size() - 1);
  }

  bool try_replace(std::size_t root, int freed_depth, bool accepts_zero_gain) {
    const Graph::Node old = nodes_[root].gate;
    const std::vector<std::size_t> leaves = find_cut(root);
    const std::size_t freed_count = adjust_references(root, -1, freed_depth);
    collect_divisors(root, leaves);
    adjust_references(root, 1, freed_depth);
    const std::size_t max_gate_count = std::min(freed_count - (accepts_zero_gain ? 0 : 1), 2UZ);
    const TruthTable target = nodes_[root].table;
    const std::optional<Lit> replacement = synthesize(target, ~TruthTable(), max_gate_count);
    if (!replacement) return false;
    connect(root, {Kind::kXor, *replacement, kFalse});
    ++stamp_;  // dead gates are released beyond the cut too
    for (const Lit fanin : {old.a, old.b}) {
      if (--get(fanin).reference_count == 0)
        adjust_references(get_node(fanin), -1, kUnlimitedDepth);
    }
    return true;
  }

  /// Dereferences (`step` -1) or references (1) the maximum fanout-free cone of `node`, as far as
  /// the cut and `depth`, and returns its gate count. A gate with a constant fanin is a wire, and
  /// is not counted.
  std::size_t adjust_references(std::size_t node, int step, int depth) {
    const Graph::Node gate = nodes_[node].gate;
    if (!gate.is_gate() || depth == 0 || nodes_[node].leaf_stamp == stamp_) return 0;
    std::size_t count = is_constant(gate.b) ? 0 : 1;
    for (const Lit fanin : {gate.a, gate.b}) {
      get(fanin).reference_count += step;
      if (get(fanin).reference_count == (step < 0 ? 0 : 1)) {
        count += adjust_references(get_node(fanin), step, is_constant(gate.b) ? depth : depth - 1);
      }
    }
    return count;
  }

  /// A reconvergence-driven cut: repeatedly expands the leaf that adds the fewest new leaves.
  std::vector<std::size_t> find_cut(std::size_t root) {
    nodes_[0].visit_stamp = nodes_[root].visit_stamp = ++stamp_;
    std::vector<std::size_t> leaves{root};
    const auto count_new_leaves = [&](std::size_t leaf) -> std::size_t {
      const Graph::Node gate = nodes_[leaf].gate;
      if (!gate.is_gate()) return 2 * kMaxLeafCount;
      return (get(gate.a).visit_stamp != stamp_) + (get(gate.b).visit_stamp != stamp_);
    };
    for (std::size_t size = 0; size < kMaxDivisorCount && !leaves.empty(); ++size) {
      const auto best = std::ranges::min_element(leaves, {}, count_new_leaves);
      if (leaves.size() - 1 + count_new_leaves(*best) > kMaxLeafCount) break;
      const Graph::Node gate = nodes_[*best].gate;
      leaves.erase(best);
      for (const Lit fanin : {gate.a, gate.b}) {
        if (std::exchange(get(fanin).visit_stamp, stamp_) != stamp_)
          leaves.push_back(get_node(fanin));
      }
    }
    for (const std::size_t leaf : leaves) nodes_[leaf].leaf_stamp = stamp_;
    return leaves;
  }

  void add_divisor(std::size_t node) {
    nodes_[node].divisor_stamp = stamp_;
    divisors_.push_back(make_lit(node));
  }

  void simulate_cone(std::size_t node, std::size_t root) {
    if (std::exchange(nodes_[node].table_stamp, stamp_) == stamp_) return;
    simulate_cone(get_node(nodes_[node].gate.a), root);
    simulate_cone(get_node(nodes_[node].gate.b), root);
    nodes_[node].table = evaluate(nodes_[node].gate);
    if (node != root && nodes_[node].reference_count > 0) add_divisor(node);
  }

  /// The leaves, the cone's gates that outlive the root, and other gates on those alone.
  void collect_divisors(std::size_t root, const std::vector<std::size_t>& leaves) {
    static const auto kLeafTables = [] {
      std::array<TruthTable, kMaxLeafCount> tables;
      for (std::size_t leaf = 0; leaf < kMaxLeafCount; ++leaf) {
        for (std::size_t row = 0; row < tables[leaf].size(); ++row)
          tables[leaf][row] = (row >> leaf & 1) != 0;
      }
      return tables;
    }();
    divisors_.clear();
    nodes_[0].table_stamp = nodes_[0].divisor_stamp = stamp_;
    for (const std::size_t leaf : leaves) {
      nodes_[leaf].table = kLeafTables[divisors_.size()];
      nodes_[leaf].table_stamp = stamp_;
      add_divisor(leaf);
    }
    simulate_cone(root, root);
    for (std::size_t index = 0; index < divisors_.size(); ++index) {
      const std::vector<std::size_t>& fanouts = get(divisors_[index]).fanouts;
      for (std::size_t k = 0; k < std::min(fanouts.size(), kMaxScannedFanouts); ++k) {
        Node& node = nodes_[fanouts[k]];
        if (divisors_.size() >= kMaxDivisorCount) return;
        if (node.table_stamp == stamp_ || node.reference_count == 0) continue;
        if (get(node.gate.a).divisor_stamp != stamp_ || get(node.gate.b).divisor_stamp != stamp_)
          continue;
        node.table = evaluate(node.gate);
        node.table_stamp = stamp_;
        add_divisor(fanouts[k]);
      }
    }
  }

  /// A literal or, if `gate_count` allows, a new gate that equals `target` wherever `care` is 1.
  std::optional<Lit> synthesize(const TruthTable& target, const TruthTable& care,
                                std::size_t gate_count) {
    const TruthTable on_set = target & care;
    const TruthTable off_set = ~target & care;
    if (on_set.none() || off_set.none()) return invert(kFalse, off_set.none());
    std::array<Lits, 2> unate;  // the literals that cover the on-set, and the off-set
    for (const Lit divisor : divisors_) {
      for (const Lit lit : {divisor, invert(divisor)}) {
        const TruthTable low = get_table(invert(lit));
        if ((get_table(lit) & care) == on_set) return lit;
        if ((on_set & low).none()) unate[0].push_back(lit);
        if ((off_set & low).none()) unate[1].push_back(lit);
      }
    }
    // A search with one gate precedes one with two.
    for (std::size_t count = 1; count <= gate_count; ++count) {
      for (const bool is_or : {false, true}) {
        for (const Lit lit : unate[is_or]) {
          const auto rest =
              synthesize(complement_if(target, is_or), care & get_table(lit), count - 1);
          if (rest) return invert(add_gate({Kind::kAnd, lit, *rest}), is_or);
        }
      }
      for (const Lit lit : divisors_) {
        const auto rest = count == 1 ? find_equal(target ^ get_table(lit), care)
                                     : synthesize(target ^ get_table(lit), care, count - 1);
        if (rest) return add_gate({Kind::kXor, lit, *rest});
      }
    }
    return std::nullopt;
  }

  std::optional<Lit> find_equal(const TruthTable& target, const TruthTable& care) {
    for (const Lit lit : divisors_) {
      const TruthTable difference = (get(lit).table ^ target) & care;
      if (difference.none() || difference == care) return invert(lit, difference.any());
    }
    return std::nullopt;
  }

  Lit build(Lit lit, Lits& images) {
    const Graph::Node gate = get(lit).gate;
    if (!gate.is_gate()) return lit;
    Lit& image = images[get_node(lit)];
    if (image == kUnbuilt) {
      const Lit a = build(gate.a, images);
      image = logic_.graph.make_gate(gate.kind, a, build(gate.b, images));
    }
    return invert(image, is_inverted(lit));
  }

  Logic& logic_;
  std::vector<Node> nodes_;
  Lits divisors_;
  std::size_t stamp_ = 0;
};

}  // namespace

void resubstitute(Logic& logic, bool accepts_zero_gain) {
  Resubstitution(logic).run(accepts_zero_gain);
}

}  // namespace pulsesim::lanes
