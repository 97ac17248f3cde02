// A feed-forward network in floating point: the chips' weights, gains and tables, without noise.
#pragma once

#include <span>
#include <vector>

#include "sim/neuron/network/patterns.h"

namespace pulsesim::learning {

/// A table's points are at integer v, from -kTableLimit to kTableLimit.
constexpr float kTableLimit = (neuron::Activation::kPoints - 1) / 2.F;

/// The highest v + kTableLimit that a chip looks up.
constexpr float kLastTablePosition = 2 * kTableLimit - 1.F / 32;

/// The bipolar value (2 x density - 1) of each source on some patterns: values[source][pattern].
using SourceValues = std::vector<std::vector<float>>;

/// The values of the inputs on `count` patterns, which start at `first` and are `stride` apart.
[[nodiscard]] SourceValues get_input_values(const neuron::Patterns& patterns, std::size_t first,
                                            std::size_t count, std::size_t stride = 1);

/// The values of one neuron of `network`, given those of its sources.
[[nodiscard]] std::vector<float> compute_neuron_values(const neuron::Network& network,
                                                       const neuron::Neuron& neuron,
                                                       const SourceValues& values,
                                                       std::size_t pattern_count);

/// Appends the values of every neuron to those of the inputs. Each neuron of `network` must come
/// after its sources.
[[nodiscard]] SourceValues compute_network_values(const neuron::Network& network,
                                                  SourceValues input_values);

/// For each pattern, the index in Network::outputs of the highest value; the first on a tie.
[[nodiscard]] std::vector<std::size_t> compute_ideal_winners(const neuron::Network& network,
                                                             const neuron::Patterns& patterns);

}  // namespace pulsesim::learning
