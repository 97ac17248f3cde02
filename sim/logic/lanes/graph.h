// An XOR-AND graph (XAG): two-input gates with complemented edges. Construction applies structural
// hashing and constant folding, so equal gates exist once.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace pulsesim::lanes {

/// A literal: twice a node's index, plus 1 for its complement.
using Lit = std::uint32_t;
using Lits = std::vector<Lit>;

constexpr Lit kFalse = 0;
constexpr Lit kTrue = 1;

constexpr std::size_t get_node(Lit lit) { return lit >> 1; }
constexpr Lit make_lit(std::size_t node) { return static_cast<Lit>(node << 1); }
constexpr Lit invert(Lit lit, bool condition = true) { return condition ? lit ^ 1 : lit; }
constexpr bool is_inverted(Lit lit) { return (lit & 1) != 0; }
constexpr bool is_constant(Lit lit) { return lit <= kTrue; }

class Graph {
 public:
  enum class Kind : std::uint8_t { kConstant, kVariable, kAnd, kXor };

  /// Nodes are in topological order: the fanins `a` and `b` have lower indices than their gate.
  struct Node {
    Kind kind = Kind::kConstant;
    Lit a = kFalse;
    Lit b = kFalse;

    bool is_gate() const { return kind == Kind::kAnd || kind == Kind::kXor; }
  };

  Lit make_variable();
  Lits make_variables(std::size_t count);
  Lit make_and(Lit a, Lit b);
  Lit make_xor(Lit a, Lit b);
  Lit make_or(Lit a, Lit b) { return invert(make_and(invert(a), invert(b))); }
  Lit make_mux(Lit select, Lit high, Lit low);
  Lit make_gate(Kind kind, Lit a, Lit b) {
    return kind == Kind::kAnd ? make_and(a, b) : make_xor(a, b);
  }

  std::size_t size() const { return nodes_.size(); }
  const Node& operator[](std::size_t node) const { return nodes_[node]; }

  /// By node: whether any of `roots` depends on it.
  [[nodiscard]] std::vector<bool> compute_fanin_cone(const Lits& roots) const;

  /// By node: whether it depends on any of `variables`.
  [[nodiscard]] std::vector<bool> compute_fanout_cone(const Lits& variables) const;

 private:
  Lit intern_gate(const Node& gate);
  std::uint32_t& find_bucket(const Node& gate);

  std::vector<Node> nodes_{1};
  std::vector<std::uint32_t> buckets_;  // open addressing: node indices, 0 where empty
};

/// Substitution: copies logic with some nodes replaced. An unbound variable maps to itself.
class Rewrite {
 public:
  explicit Rewrite(Graph& graph) : graph_(graph) {}

  /// Must precede the rewriting of anything that depends on `from`.
  void bind(Lit from, Lit to);

  Lit operator()(Lit lit);

 private:
  static constexpr Lit kUnknown = ~Lit{0};

  Graph& graph_;
  Lits images_;
  std::vector<std::size_t> stack_;
};

/// Sums bits of equal weight into `counter` (least significant bit first) with carry-save adders,
/// modulo 2^counter.size(). Costs about 5 gates for each of `bits` and 2 for each counter bit.
[[nodiscard]] Lits add_to_counter(Graph& graph, const Lits& counter, std::span<const Lit> bits);

}  // namespace pulsesim::lanes
