// Draws clusters over the data, as SVG.
#pragma once

#include "sim/learning/cluster/self_organization.h"

namespace pulsesim::learning {

/// Shows the first two inputs. With `map`, lines join neighbouring nodes; without, each node has a
/// circle of radius sqrt(2 * width), which is the edge of a uniform disc with that variance.
[[nodiscard]] std::string plot_clusters(std::span<const neuron::Input> inputs,
                                        const neuron::Patterns& patterns, const Clusters& clusters,
                                        const std::optional<Grid>& map);

}  // namespace pulsesim::learning
