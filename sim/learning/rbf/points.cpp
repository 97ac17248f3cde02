#include "sim/learning/rbf/points.h"

#include <algorithm>
#include <utility>

namespace pulsesim::learning {

Point get_point(const neuron::Patterns& patterns, std::size_t pattern) {
  Point point(patterns.inputs);
  for (std::size_t i = 0; i < point.size(); ++i) {
    point[i] = static_cast<double>(patterns.level(pattern, i)) / neuron::kFullLevel;
  }
  return point;
}

double compute_squared_distance(std::span<const double> a, std::span<const double> b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += (a[i] - b[i]) * (a[i] - b[i]);
  return sum;
}

std::vector<Neighbor> find_nearest(const Point& point, std::span<const Point> candidates,
                                   std::size_t count) {
  std::vector<Neighbor> neighbors(candidates.size());
  for (std::size_t k = 0; k < candidates.size(); ++k) {
    neighbors[k] = {k, compute_squared_distance(point, candidates[k])};
  }
  count = std::min(count, neighbors.size());
  std::ranges::partial_sort(neighbors, neighbors.begin() + count, {}, [](const Neighbor& n) {
    return std::pair(n.squared_distance, n.index);
  });
  neighbors.resize(count);
  return neighbors;
}

}  // namespace pulsesim::learning
