#include "sim/logic/lanes/bdd_resynthesis.h"

#include <algorithm>
#include <array>
#include <set>

namespace pulsesim::lanes {
namespace {

constexpr std::size_t kMinConeSize = 12;
constexpr std::size_t kMaxConeSize = 100;

/// Reduced ordered binary decision diagrams. A function is the index of its node; 0 and 1 are the
/// constants.
class BddManager {
 public:
  std::size_t make_variable(std::size_t level) { return make_node(level, 1, 0); }
  std::size_t make_not(std::size_t f) { return apply(Graph::Kind::kXor, f, 1); }
  bool is_too_large() const { return nodes_.size() > kMaxConeSize * kMaxConeSize; }

  std::size_t apply(Graph::Kind kind, std::size_t f, std::size_t g) {
    if (f <= 1 && g <= 1) return kind == Graph::Kind::kAnd ? f & g : f ^ g;
    const auto [entry, is_new] = computed_table_.emplace(std::tuple(kind, f, g), 0);
    if (!is_new || is_too_large()) return entry->second;
    const std::size_t level = std::min(nodes_[f][0], nodes_[g][0]);
    const auto get_cofactor = [&](std::size_t of, int side) {
      return nodes_[of][0] == level ? nodes_[of][side] : of;
    };
    const std::size_t high = apply(kind, get_cofactor(f, 1), get_cofactor(g, 1));
    return entry->second =
               make_node(level, high, apply(kind, get_cofactor(f, 2), get_cofactor(g, 2)));
  }

  /// As gates on the variables, which are given by level.
  Lit build(std::size_t f, Graph& graph, const Lits& variables) {
    const auto [entry, is_new] = built_.emplace(f, f);
    if (!is_new || f <= 1) return entry->second;
    const Lit high = build(nodes_[f][1], graph, variables);
    const Lit low = build(nodes_[f][2], graph, variables);
    const auto [level, f_high, f_low] = nodes_[f];
    const Lit select = variables[level];
    // Where one cofactor implies the other, two gates replace the multiplexer's three.
    const std::size_t common = apply(Graph::Kind::kAnd, f_high, f_low);
    if (!is_too_large() && f_high > 1 && f_low > 1 && (common == f_low || common == f_high)) {
      return entry->second = common == f_low
                                 ? graph.make_or(low, graph.make_and(select, high))
                                 : graph.make_or(high, graph.make_and(invert(select), low));
    }
    return entry->second = graph.make_mux(select, high, low);
  }

 private:
  using Node = std::array<std::size_t, 3>;  // the level, then the function when it is 1 and 0

  std::size_t make_node(std::size_t level, std::size_t high, std::size_t low) {
    if (high == low) return low;
    const auto [entry, is_new] = unique_table_.emplace(Node{level, high, low}, nodes_.size());
    if (is_new) nodes_.push_back(entry->first);
    return entry->second;
  }

  std::vector<Node> nodes_{2, Node{~std::size_t{0}, 0, 0}};
  std::map<Node, std::size_t> unique_table_;
  std::map<std::tuple<Graph::Kind, std::size_t, std::size_t>, std::size_t> computed_table_;
  std::map<std::size_t, Lit> built_;
};

/// The gates that only `root` needs. `fanout_counts` has a count for each gate that may be among
/// them.
std::set<std::size_t> find_fanout_free_cone(const Graph& graph, std::size_t root,
                                            const std::map<std::size_t, int>& fanout_counts) {
  std::set<std::size_t> cone;
  std::map<std::size_t, int> visit_counts;
  for (std::vector<std::size_t> pending{root}; !pending.empty() && cone.size() <= kMaxConeSize;) {
    const Graph::Node gate = graph[pending.back()];
    cone.insert(pending.back());
    pending.pop_back();
    for (const std::size_t input : {get_node(gate.a), get_node(gate.b)}) {
      const auto found = fanout_counts.find(input);
      if (found != fanout_counts.end() && ++visit_counts[input] == found->second)
        pending.push_back(input);
    }
  }
  return cone;
}

/// A replacement for the cone's root, if that takes fewer gates. The inputs are taken in the order
/// in which the cone first reads them.
std::optional<Lit> resynthesize_cone(Graph& graph, const std::set<std::size_t>& cone) {
  BddManager manager;
  std::map<std::size_t, std::size_t> functions;
  Lits variables;
  const auto get_function = [&](Lit lit) {
    if (!functions.contains(get_node(lit))) {
      functions[get_node(lit)] = manager.make_variable(variables.size());
      variables.push_back(make_lit(get_node(lit)));
    }
    const std::size_t f = functions[get_node(lit)];
    return is_inverted(lit) ? manager.make_not(f) : f;
  };
  for (const std::size_t node : cone) {
    const std::size_t a = get_function(graph[node].a);
    const std::size_t b = get_function(graph[node].b);
    functions[node] = manager.apply(graph[node].kind, a, b);
  }
  if (manager.is_too_large()) return std::nullopt;

  Graph trial;
  const Lit root = BddManager(manager).build(functions[*cone.rbegin()], trial,
                                             trial.make_variables(variables.size()));
  if (get_node(root) >= variables.size() + cone.size()) return std::nullopt;
  return manager.build(functions[*cone.rbegin()], graph, variables);
}

}  // namespace

void resynthesize_cones(Logic& logic) {
  Graph& graph = logic.graph;
  const std::vector<std::size_t> gates = list_gates(graph, logic.block);
  std::map<std::size_t, int> fanout_counts;
  for (const std::size_t node : gates) fanout_counts[node] = 0;
  const auto count_fanout = [&](Lit lit) {
    if (fanout_counts.contains(get_node(lit))) ++fanout_counts[get_node(lit)];
  };
  for (const auto& output : logic.block.outputs) count_fanout(output.lit);
  for (const std::size_t node : gates) {
    count_fanout(graph[node].a);
    count_fanout(graph[node].b);
  }

  Rewrite rebuilt(graph);
  for (const std::size_t node : gates) {
    const std::set<std::size_t> cone = find_fanout_free_cone(graph, node, fanout_counts);
    if (cone.size() < kMinConeSize || cone.size() > kMaxConeSize) continue;
    if (const std::optional<Lit> smaller = resynthesize_cone(graph, cone)) {
      rebuilt.bind(make_lit(node), rebuilt(*smaller));
      fanout_counts.erase(node);
    }
  }
  for (auto& output : logic.block.outputs) output.lit = rebuilt(output.lit);
}

}  // namespace pulsesim::lanes
