// Unsupervised learning on a NodeArray: the Kohonen map and the self-organising RBF network.
#pragma once

#include <cstdint>
#include <optional>

#include "sim/learning/rbf/sorbfn_node.h"

namespace pulsesim::learning {

constexpr std::size_t kMaxClusterNodes = 4096;

/// Node n is in row n / column_count and column n % column_count.
struct Grid {
  std::size_t row_count = 1;
  std::size_t column_count = 1;

  [[nodiscard]] std::size_t get_node_count() const { return row_count * column_count; }
  [[nodiscard]] std::size_t compute_squared_distance(std::size_t a, std::size_t b) const;
};

struct OrganizationSettings {
  Grid grid{};
  std::optional<std::uint64_t> presentation_count{};  ///< rows drawn at random; default: by size
  std::optional<WinnerRule> winner_rule{};            ///< SORBFN; default: choose_winner_rule()
  std::uint64_t seed = 0;
};

/// Centers and widths are in densities.
struct Clusters {
  std::vector<Point> centers;
  std::vector<double> widths;
  std::uint64_t presentation_count = 0;
  std::uint64_t clock_count = 0;  ///< that the chips ran
};

/// Both throw InputError if the patterns have more inputs than a chip. A map's nodes all get one
/// width, at which every row is well inside the table of its nearest node.
[[nodiscard]] Clusters train_kohonen_map(const neuron::Patterns& patterns,
                                         const OrganizationSettings& settings);
[[nodiscard]] Clusters train_sorbfn(const neuron::Patterns& patterns,
                                    const OrganizationSettings& settings);

/// A distance chip for each node. Its largest output is the winner.
[[nodiscard]] neuron::Network make_cluster_network(std::vector<neuron::Input> inputs,
                                                   const Clusters& clusters);

struct ClusterQuality {
  std::vector<std::size_t> row_counts;  ///< for each node: the rows whose nearest center it has
  double quantization_error = 0;        ///< the mean distance from a row to its nearest center
  double max_squared_distance = 0;
  /// The fraction of rows whose two nearest centers are not neighbours on the grid. A node has
  /// eight neighbours.
  double topographic_error = 0;
};

[[nodiscard]] ClusterQuality measure_clusters(const neuron::Patterns& patterns,
                                              std::span<const Point> centers, const Grid& grid);

}  // namespace pulsesim::learning
