// Places a radial basis layer's nodes by self-organisation, in floating point.
#pragma once

#include "sim/learning/rbf/radial_node.h"
#include "sim/learning/rbf/rbf_classifier.h"
#include "sim/support/random.h"

namespace pulsesim::learning {

/// The classes share the nodes equally, and each class's nodes learn from its rows by the SORBFN
/// rule. The unified model keeps that rule's widths; the others start from the nodes' spacing.
[[nodiscard]] std::vector<RadialNode> make_initial_nodes(const DataSet& data,
                                                         std::size_t node_count, RbfModel model,
                                                         SplitMix& random);

}  // namespace pulsesim::learning
