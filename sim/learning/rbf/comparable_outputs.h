// Linear output neurons whose pulse counts can be compared with each other.
#pragma once

#include <span>

#include "sim/learning/wide/network_builder.h"

namespace pulsesim::learning {

/// Adds an output neuron for each of `sums`, and returns the finished network. Every one has the
/// bipolar value z / `limit`, saturated. A linear table lets a count average over many windows.
[[nodiscard]] neuron::Network add_comparable_outputs(NetworkBuilder builder,
                                                     std::span<const std::string> names,
                                                     std::span<const WeightedSum> sums,
                                                     double limit);

}  // namespace pulsesim::learning
