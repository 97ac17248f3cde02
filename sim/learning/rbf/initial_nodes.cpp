#include "sim/learning/rbf/initial_nodes.h"

#include <algorithm>

#include "sim/learning/rbf/sorbfn_node.h"
#include "sim/support/error.h"

namespace pulsesim::learning {
namespace {

void organize_class(const neuron::Patterns& patterns, std::span<const std::size_t> rows,
                    std::size_t node_count, SplitMix& random, std::vector<RadialNode>& layer) {
  constexpr std::size_t kPresentationsPerNode = 300;
  const auto draw_point = [&] { return get_point(patterns, rows[random.next_below(rows.size())]); };
  const bool divides_by_width = choose_winner_rule(patterns.inputs) == WinnerRule::kOutput;
  std::vector<Point> centers(node_count);
  std::ranges::generate(centers, draw_point);
  std::vector nodes(node_count, SorbfnNode(patterns.inputs));
  std::vector<double> scores(node_count);
  for (std::size_t step = 0; step < kPresentationsPerNode * node_count; ++step) {
    throw_if_interrupted();
    const Point point = draw_point();
    for (std::size_t j = 0; j < node_count; ++j) {
      scores[j] = compute_squared_distance(point, centers[j]) /
                  (divides_by_width ? nodes[j].get_width() : 1);
    }
    const std::size_t winner = std::ranges::min_element(scores) - scores.begin();
    Point& center = centers[winner];
    for (std::size_t i = 0; i < center.size(); ++i) {
      center[i] += nodes[winner].get_learning_rate() * (point[i] - center[i]);
    }
    nodes[winner].record_win(compute_squared_distance(point, center));
  }
  for (std::size_t j = 0; j < node_count; ++j) {
    layer.push_back({centers[j], std::vector(patterns.inputs, nodes[j].get_width())});
  }
}

/// Sets each width to the mean squared distance to the three nearest other centers.
void set_widths_from_spacing(std::vector<RadialNode>& layer) {
  std::vector<Point> centers;
  centers.reserve(layer.size());
  for (const RadialNode& node : layer) centers.push_back(node.center);
  for (RadialNode& node : layer) {
    const std::vector<Neighbor> neighbors = find_nearest(node.center, centers, 4);  // with itself
    if (neighbors.size() == 1) continue;
    double sum = 0;
    for (const Neighbor& neighbor : neighbors) sum += neighbor.squared_distance;
    std::ranges::fill(node.widths, std::max(sum / (neighbors.size() - 1), node.widths.front()));
  }
}

}  // namespace

std::vector<RadialNode> make_initial_nodes(const DataSet& data, std::size_t node_count,
                                           RbfModel model, SplitMix& random) {
  std::vector<std::vector<std::size_t>> class_rows(data.labels.classes.size());
  for (std::size_t row = 0; row < data.patterns.count; ++row) {
    class_rows[data.labels.of_pattern[row]].push_back(row);
  }
  std::erase_if(class_rows, [](const auto& rows) { return rows.empty(); });
  std::vector<RadialNode> layer;
  for (std::size_t k = 0; k < class_rows.size(); ++k) {
    const std::size_t share = (k + 1) * node_count / class_rows.size() - layer.size();
    organize_class(data.patterns, class_rows[k], share, random, layer);
  }
  if (model != RbfModel::kUnified) set_widths_from_spacing(layer);
  return layer;
}

}  // namespace pulsesim::learning
