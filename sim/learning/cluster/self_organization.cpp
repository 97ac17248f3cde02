#include "sim/learning/cluster/self_organization.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "sim/learning/cluster/node_array.h"
#include "sim/learning/rbf/radial_node.h"
#include "sim/support/error.h"
#include "sim/support/progress.h"
#include "sim/support/random.h"

namespace pulsesim::learning {
namespace {

Point draw_row(const neuron::Patterns& patterns, SplitMix& random) {
  return get_point(patterns, random.next_below(patterns.count));
}

/// Rounds at random, so that a rate below one frame's is right on average.
std::size_t draw_learning_frames(double rate, SplitMix& random) {
  return static_cast<std::size_t>(NodeArray::compute_learning_frames(rate) + random.next_uniform());
}

/// The width at which the table just reaches from the middle of the unit cube to its corners.
double compute_common_width(std::size_t input_count) { return input_count / 32.0; }

/// Widens every node, and measures again, while the input is beyond all of their tables.
std::size_t find_winner_at_any_distance(NodeArray& array, const Point& input,
                                        std::span<const double> widths) {
  constexpr double kWideningFactor = 8;
  const auto set_widths = [&](double factor) {
    for (std::size_t node = 0; node < widths.size(); ++node)
      array.set_width(node, factor * widths[node]);
  };
  std::optional<std::size_t> winner = array.find_winner(input);
  if (winner) return *winner;
  for (double factor = kWideningFactor; !winner; factor *= kWideningFactor) {
    set_widths(factor);
    winner = array.find_winner(input);
  }
  set_widths(1);
  return *winner;
}

/// Farthest-first traversal of a random sample of rows: it starts a center in each separate region.
std::vector<Point> choose_spread_rows(const neuron::Patterns& patterns, std::size_t count,
                                      SplitMix& random) {
  std::vector<Point> candidates(std::max<std::size_t>(1000, 4 * count));
  std::ranges::generate(candidates, [&] { return draw_row(patterns, random); });
  std::vector distances(candidates.size(), std::numeric_limits<double>::infinity());
  std::vector<Point> centers;
  while (centers.size() < count) {
    centers.push_back(candidates[std::ranges::max_element(distances) - distances.begin()]);
    for (std::size_t k = 0; k < candidates.size(); ++k) {
      distances[k] =
          std::min(distances[k], compute_squared_distance(candidates[k], centers.back()));
    }
  }
  return centers;
}

}  // namespace

std::size_t Grid::compute_squared_distance(std::size_t a, std::size_t b) const {
  // Unsigned wrap-around does not change a square.
  const std::size_t rows = a / column_count - b / column_count;
  const std::size_t columns = a % column_count - b % column_count;
  return rows * rows + columns * columns;
}

Clusters train_kohonen_map(const neuron::Patterns& patterns, const OrganizationSettings& settings) {
  constexpr double kFirstRate = 0.4, kLastRate = 0.02;
  constexpr double kLastRadius = 0.6;  // the neighbourhood's standard deviation, in nodes
  check_input_count("a map", patterns.inputs, neuron::kFanIn);
  const Grid& grid = settings.grid;
  const std::size_t node_count = grid.get_node_count();
  const std::uint64_t step_count =
      settings.presentation_count.value_or(std::max<std::uint64_t>(2000, 30 * node_count));
  const double first_radius = std::max(std::max(grid.row_count, grid.column_count) / 2.0, 1.0);

  SplitMix random(settings.seed);
  std::vector centers(node_count, Point(patterns.inputs));
  for (Point& center : centers) {
    std::ranges::generate(center, [&] { return 0.45 + 0.1 * random.next_uniform(); });
  }
  const std::vector widths(node_count, compute_common_width(patterns.inputs));
  NodeArray array(centers, widths.front());
  Progress progress("clustering", static_cast<double>(step_count));
  std::vector<std::size_t> frame_counts(node_count);
  for (std::uint64_t step = 0; step < step_count; ++step, progress.advance(1)) {
    const std::size_t winner =
        find_winner_at_any_distance(array, draw_row(patterns, random), widths);
    const double fraction = static_cast<double>(step) / step_count;
    const double rate = kFirstRate * std::pow(kLastRate / kFirstRate, fraction);
    const double radius = first_radius * std::pow(kLastRadius / first_radius, fraction);
    for (std::size_t node = 0; node < node_count; ++node) {
      const double squared_radii = grid.compute_squared_distance(node, winner) / (radius * radius);
      frame_counts[node] = draw_learning_frames(rate * std::exp(-squared_radii / 2), random);
    }
    array.learn(frame_counts);
  }
  centers = array.read_centers();
  const double width = std::max(measure_clusters(patterns, centers, grid).max_squared_distance / 2,
                                neuron::DistanceSettings::kMinWidth);
  return {centers, std::vector(node_count, width), step_count, array.get_clock_count()};
}

Clusters train_sorbfn(const neuron::Patterns& patterns, const OrganizationSettings& settings) {
  check_input_count("a self-organising RBF network", patterns.inputs, neuron::kFanIn);
  const std::size_t node_count = settings.grid.get_node_count();
  const std::uint64_t step_count =
      settings.presentation_count.value_or(std::max<std::uint64_t>(1000, 50 * node_count));
  const bool divides_by_width =
      settings.winner_rule.value_or(choose_winner_rule(patterns.inputs)) == WinnerRule::kOutput;

  SplitMix random(settings.seed);
  std::vector nodes(node_count, SorbfnNode(patterns.inputs));
  std::vector chip_widths(node_count, divides_by_width ? nodes.front().get_width()
                                                       : compute_common_width(patterns.inputs));
  NodeArray array(choose_spread_rows(patterns, node_count, random), chip_widths.front());
  Progress progress("clustering", static_cast<double>(step_count));
  for (std::uint64_t step = 0; step < step_count; ++step, progress.advance(1)) {
    const Point input = draw_row(patterns, random);
    const std::size_t winner = find_winner_at_any_distance(array, input, chip_widths);
    std::vector<std::size_t> frame_counts(node_count);
    frame_counts[winner] = draw_learning_frames(nodes[winner].get_learning_rate(), random);
    array.learn(frame_counts);
    nodes[winner].record_win(compute_squared_distance(input, array.read_centers()[winner]));
    if (divides_by_width) array.set_width(winner, chip_widths[winner] = nodes[winner].get_width());
  }
  Clusters clusters{array.read_centers(), {}, step_count, array.get_clock_count()};
  for (const SorbfnNode& node : nodes) clusters.widths.push_back(node.get_width());
  return clusters;
}

neuron::Network make_cluster_network(std::vector<neuron::Input> inputs, const Clusters& clusters) {
  std::vector<RadialNode> nodes;
  nodes.reserve(clusters.centers.size());
  for (const Point& center : clusters.centers) {
    nodes.push_back({center, std::vector(center.size(), clusters.widths[nodes.size()])});
  }
  return make_radial_network(std::move(inputs), nodes, neuron::Activation::kMaxWindow);
}

ClusterQuality measure_clusters(const neuron::Patterns& patterns, std::span<const Point> centers,
                                const Grid& grid) {
  ClusterQuality quality{std::vector<std::size_t>(centers.size())};
  for (std::size_t row = 0; row < patterns.count; ++row) {
    throw_if_interrupted();
    const std::vector<Neighbor> nearest = find_nearest(get_point(patterns, row), centers, 2);
    ++quality.row_counts[nearest.front().index];
    quality.quantization_error += std::sqrt(nearest.front().squared_distance) / patterns.count;
    quality.max_squared_distance =
        std::max(quality.max_squared_distance, nearest.front().squared_distance);
    if (grid.compute_squared_distance(nearest.front().index, nearest.back().index) > 2) {
      quality.topographic_error += 1.0 / patterns.count;
    }
  }
  return quality;
}

}  // namespace pulsesim::learning
