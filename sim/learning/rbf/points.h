// Points in the unit cube, and distances between them.
#pragma once

#include <span>
#include <vector>

#include "sim/neuron/network/patterns.h"

namespace pulsesim::learning {

/// One density for each input.
using Point = std::vector<double>;

[[nodiscard]] Point get_point(const neuron::Patterns& patterns, std::size_t pattern);

[[nodiscard]] double compute_squared_distance(std::span<const double> a, std::span<const double> b);

struct Neighbor {
  std::size_t index = 0;
  double squared_distance = 0;
};

/// The `count` nearest of `candidates`, or all if there are fewer, nearest first.
[[nodiscard]] std::vector<Neighbor> find_nearest(const Point& point,
                                                 std::span<const Point> candidates,
                                                 std::size_t count);

}  // namespace pulsesim::learning
