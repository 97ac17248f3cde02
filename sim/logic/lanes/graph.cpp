#include "sim/logic/lanes/graph.h"

#include <bit>
#include <utility>

namespace pulsesim::lanes {

Lit Graph::make_variable() {
  nodes_.push_back({Kind::kVariable});
  return make_lit(nodes_.size() - 1);
}

Lits Graph::make_variables(std::size_t count) {
  Lits variables(count);
  for (Lit& lit : variables) lit = make_variable();
  return variables;
}

Lit Graph::make_and(Lit a, Lit b) {
  if (a > b) std::swap(a, b);
  if (a == kFalse || a == invert(b)) return kFalse;
  if (a == kTrue || a == b) return b;
  return intern_gate({Kind::kAnd, a, b});
}

Lit Graph::make_xor(Lit a, Lit b) {
  const bool inverted = is_inverted(a) != is_inverted(b);
  a = make_lit(get_node(a));
  b = make_lit(get_node(b));
  if (a > b) std::swap(a, b);
  if (a == b) return invert(kFalse, inverted);
  return invert(a == kFalse ? b : intern_gate({Kind::kXor, a, b}), inverted);
}

Lit Graph::make_mux(Lit select, Lit high, Lit low) {
  if (is_constant(select)) return select == kTrue ? high : low;
  if (high == low) return low;
  if (high == invert(low)) return make_xor(select, low);
  if (high == kTrue) return make_or(select, low);
  if (low == kTrue) return make_or(invert(select), high);
  const Lit when_high = make_and(select, high);
  return make_or(when_high, make_and(invert(select), low));
}

std::uint32_t& Graph::find_bucket(const Node& gate) {
  const std::uint64_t key = std::uint64_t{gate.a} << 32 | gate.b;
  for (std::size_t index = key * 0x9e3779b97f4a7c15 >> 32;; ++index) {
    std::uint32_t& bucket = buckets_[index & (buckets_.size() - 1)];
    const Node& other = nodes_[bucket];
    if (bucket == 0 || (other.a == gate.a && other.b == gate.b && other.kind == gate.kind)) {
      return bucket;
    }
  }
}

Lit Graph::intern_gate(const Node& gate) {
  if (2 * size() >= buckets_.size()) {
    buckets_.assign(std::bit_ceil(4 * size()), 0);
    for (std::uint32_t node = 0; node < size(); ++node) {
      if (nodes_[node].is_gate()) find_bucket(nodes_[node]) = node;
    }
  }
  std::uint32_t& bucket = find_bucket(gate);
  if (bucket == 0) {
    bucket = static_cast<std::uint32_t>(size());
    nodes_.push_back(gate);
  }
  return make_lit(bucket);
}

std::vector<bool> Graph::compute_fanin_cone(const Lits& roots) const {
  std::vector<bool> inside(size());
  for (const Lit root : roots) inside[get_node(root)] = true;
  for (std::size_t node = size(); node-- > 0;) {
    if (!inside[node] || !nodes_[node].is_gate()) continue;
    inside[get_node(nodes_[node].a)] = inside[get_node(nodes_[node].b)] = true;
  }
  return inside;
}

std::vector<bool> Graph::compute_fanout_cone(const Lits& variables) const {
  std::vector<bool> reached(size());
  for (const Lit variable : variables) reached[get_node(variable)] = true;
  for (std::size_t node = 0; node < size(); ++node) {
    if (!nodes_[node].is_gate()) continue;
    reached[node] = reached[get_node(nodes_[node].a)] || reached[get_node(nodes_[node].b)];
  }
  return reached;
}

void Rewrite::bind(Lit from, Lit to) {
  if (get_node(from) >= images_.size()) images_.resize(get_node(from) + 1, kUnknown);
  images_[get_node(from)] = invert(to, is_inverted(from));
}

Lit Rewrite::operator()(Lit lit) {
  if (get_node(lit) >= images_.size()) images_.resize(get_node(lit) + 1, kUnknown);
  const auto is_known = [&](Lit of) { return images_[get_node(of)] != kUnknown; };
  const auto get_image = [&](Lit of) { return invert(images_[get_node(of)], is_inverted(of)); };
  if (!is_known(lit)) stack_.push_back(get_node(lit));
  while (!stack_.empty()) {
    const std::size_t node = stack_.back();
    const Graph::Node old = graph_[node];
    if (old.is_gate() && !(is_known(old.a) && is_known(old.b))) {
      stack_.push_back(get_node(is_known(old.a) ? old.b : old.a));
      continue;
    }
    images_[node] = old.is_gate() ? graph_.make_gate(old.kind, get_image(old.a), get_image(old.b))
                                  : make_lit(node);
    stack_.pop_back();
  }
  return get_image(lit);
}

Lits add_to_counter(Graph& graph, const Lits& counter, std::span<const Lit> bits) {
  Lits sums;
  Lits column(bits.begin(), bits.end());
  for (Lit sum : counter) {
    Lits carries;
    if (column.size() % 2 != 0) column.push_back(kFalse);
    for (std::size_t index = 0; index < column.size(); index += 2) {
      const Lit half = graph.make_xor(sum, column[index]);
      carries.push_back(column[index + 1] == kFalse ? graph.make_and(sum, column[index])
                                                    : graph.make_mux(half, column[index + 1], sum));
      sum = graph.make_xor(half, column[index + 1]);
    }
    sums.push_back(sum);
    column = std::move(carries);
  }
  return sums;
}

}  // namespace pulsesim::lanes
