// A plot of the decision regions of a classifier with two inputs.
#pragma once

#include <string>

#include "sim/learning/data/data_set.h"

namespace pulsesim::learning {

/// An SVG plot of the RTL's winner over the inputs' ranges, beneath the patterns of `data`.
/// `network` has a Network::sample_count.
[[nodiscard]] std::string plot_regions(const neuron::Network& network, const DataSet& data);

}  // namespace pulsesim::learning
