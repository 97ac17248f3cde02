#include "sim/learning/rbf/rbf_classifier.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/learning/rbf/comparable_outputs.h"
#include "sim/learning/rbf/initial_nodes.h"
#include "sim/learning/rbf/rbf_fit.h"
#include "sim/support/error.h"
#include "sim/support/parallel.h"
#include "sim/support/text.h"

namespace pulsesim::learning {
namespace {

/// The least limit at which the second-largest logit seldom saturates, so that the largest wins.
double choose_logit_limit(const SourceValues& values, const std::vector<WeightedSum>& sums) {
  constexpr double kMinLimit = 4;
  constexpr double kMargin = 3;
  std::vector<std::vector<float>> logits;
  logits.reserve(sums.size());
  for (const WeightedSum& sum : sums)
    logits.push_back(evaluate_sum(sum, values, values.front().size()));
  double limit = kMinLimit;
  std::vector<double> row(sums.size());
  for (std::size_t pattern = 0; pattern < values.front().size(); ++pattern) {
    for (std::size_t k = 0; k < row.size(); ++k) row[k] = logits[k][pattern];
    std::ranges::partial_sort(row, row.begin() + 2, std::greater{});
    limit = std::max({limit, row[1] + kMargin, kMargin - row[0]});
  }
  return limit;
}

neuron::Network build_rbf_network(const DataSet& data, const RbfFit& fit, int window) {
  neuron::Network network = make_radial_network(data.inputs, fit.nodes, window);
  network.chip = neuron::ChipKind::kPlus;
  network.labels = data.labels.classes;

  // A node's output is (its bipolar value + 1) / 2.
  std::vector<WeightedSum> sums(fit.biases.size());
  for (std::size_t k = 0; k < sums.size(); ++k) {
    sums[k].bias = fit.biases[k];
    for (std::size_t node = 0; node < fit.nodes.size(); ++node) {
      const double weight = fit.weights[k][node] / 2;
      sums[k].terms.push_back({data.inputs.size() + network.outputs[node], weight});
      sums[k].bias += weight;
    }
  }
  network.outputs.clear();

  // Each center is a calibration pattern too, since it gives its node's largest output.
  SourceValues calibration = get_calibration_values(data.patterns);
  for (const RadialNode& node : fit.nodes) {
    for (std::size_t i = 0; i < calibration.size(); ++i) {
      calibration[i].push_back(static_cast<float>(2 * node.center[i] - 1));
    }
  }
  calibration = compute_network_values(network, std::move(calibration));
  const double limit = choose_logit_limit(calibration, sums);
  return add_comparable_outputs({std::move(network), std::move(calibration), window},
                                data.labels.classes, sums, limit);
}

}  // namespace

std::size_t get_node_count(const DataSet& data, const RbfOptions& options) {
  return options.node_count.value_or(
      std::clamp<std::size_t>(10 * data.labels.classes.size(), 25, 1000));
}

neuron::Network train_rbf_classifier(const DataSet& data, const RbfOptions& options) {
  check_input_count("a radial basis layer", data.inputs.size(), kMaxRadialInputs);
  const std::size_t class_count = data.labels.classes.size();
  const std::size_t node_count = get_node_count(data, options);
  if (node_count > kMaxRbfNodes) {
    throw InputError(fmt::format("a radial basis layer has at most {} nodes, not {}",
                                 format_grouped(kMaxRbfNodes), format_grouped(node_count)));
  }
  const int window = options.window.value_or(neuron::Activation::kMaxWindow);

  // Few nodes fall into local minima and need a long count; many need neither.
  const bool is_small = node_count * (data.inputs.size() + class_count) <= 256;
  const std::size_t start_count = is_small ? 4 : 1;
  const std::uint64_t row_count = data.patterns.count;
  const RbfFitSettings settings{
      .model = options.model,
      .presentation_count = options.epochs
                                ? *options.epochs * row_count
                                : std::clamp<std::uint64_t>(300 * row_count, 20'000, 300'000),
      .sample_count = is_small ? 32'768U : 8'192U};

  Progress progress("training", static_cast<double>(start_count * settings.presentation_count));
  std::vector<RbfFit> fits(start_count);
  run_workers(start_count, 1, [&](WorkQueue& queue) {
    while (const auto start = queue.try_pop()) {
      SplitMix random(SplitMix(options.seed)() + *start);
      fits[*start] = fit_rbf(data, make_initial_nodes(data, node_count, options.model, random),
                             settings, random, progress);
    }
  });
  neuron::Network network =
      build_rbf_network(data, *std::ranges::min_element(fits, {}, &RbfFit::loss), window);
  network.sample_count = settings.sample_count;
  return network;
}

}  // namespace pulsesim::learning
