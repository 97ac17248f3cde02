// Trains a classifier with a radial basis layer of distance chips and an output layer of "plus"
// chips.
#pragma once

#include <cstdint>
#include <optional>

#include "sim/learning/data/data_set.h"

namespace pulsesim::learning {

constexpr std::size_t kMaxRbfNodes = 4096;

enum class RbfModel {
  kSpherical,    ///< RBFS: centers and one width for each node, by gradient descent
  kEllipsoidal,  ///< RBFE: a width for each node and input
  kUnified       ///< the nodes organise themselves; only the output layer is supervised
};

struct RbfOptions {
  RbfModel model = RbfModel::kSpherical;
  std::optional<std::size_t> node_count{};  ///< default: 25, or 10 for each class if that is more
  std::optional<int> window{};              ///< default: the longest
  std::optional<std::uint64_t> epochs{};
  std::uint64_t seed = 0;
};

[[nodiscard]] std::size_t get_node_count(const DataSet& data, const RbfOptions& options);

/// The network's sample_count is that whose noise it was trained with. Throws InputError past
/// kMaxRadialInputs inputs or kMaxRbfNodes nodes.
[[nodiscard]] neuron::Network train_rbf_classifier(const DataSet& data, const RbfOptions& options);

}  // namespace pulsesim::learning
