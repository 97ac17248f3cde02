// Gradient descent for a radial basis classifier, through a model of the chips' noise.
#pragma once

#include "sim/learning/rbf/radial_node.h"
#include "sim/learning/rbf/rbf_classifier.h"
#include "sim/support/progress.h"
#include "sim/support/random.h"

namespace pulsesim::learning {

struct RbfFitSettings {
  RbfModel model = RbfModel::kSpherical;
  std::uint64_t presentation_count = 0;  ///< rows drawn in all
  std::uint64_t sample_count = 0;        ///< frames that the output counters count
};

/// The logit of class k is biases[k] + the sum of weights[k][node] * that node's output.
struct RbfFit {
  std::vector<RadialNode> nodes;
  std::vector<std::vector<double>> weights;
  std::vector<double> biases;
  double loss = 0;  ///< the mean cross-entropy, with noise, over the last tenth of the training
};

/// Minimises the cross-entropy with Adam, starting from `nodes`. For RbfModel::kUnified the centers
/// stay, and the widths change only by one common factor.
[[nodiscard]] RbfFit fit_rbf(const DataSet& data, const std::vector<RadialNode>& nodes,
                             const RbfFitSettings& settings, SplitMix& random, Progress& progress);

}  // namespace pulsesim::learning
