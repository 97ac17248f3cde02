// Measures of a classifier: its accuracy in floating point, and on the RTL against latency.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/learning/data/data_set.h"
#include "sim/neuron/run/score.h"

namespace pulsesim::learning {

/// The index of the first highest value.
[[nodiscard]] std::size_t find_argmax(std::span<const float> values);

[[nodiscard]] std::vector<float> compute_softmax(std::span<const float> logits);

/// The accuracy that is lost by answering `winner`, if the softmax of `logits` gives the classes'
/// probabilities. It estimates the cost of noise with far less variance than counting errors does.
[[nodiscard]] double compute_regret(std::span<const float> logits, std::size_t winner);

/// The mean regret above which a default sample count is raised.
constexpr double kMaxRegret = 0.003;

/// The fraction of indices at which two lists of equal length agree.
[[nodiscard]] double compute_agreement(std::span<const std::size_t> first,
                                       std::span<const std::size_t> second);

/// The accuracy of the network without noise.
[[nodiscard]] double compute_float_accuracy(const neuron::Network& network, const DataSet& data);

/// The accuracy on `scored` of always answering the commonest class of `training`.
[[nodiscard]] double compute_majority_accuracy(const DataSet& training, const DataSet& scored);

struct LatencyPoint {
  int window = 0;
  std::uint64_t sample_count = 0;
  neuron::Score score;
};

/// Scores a network, which has a Network::sample_count, on the RTL as `run` does.
[[nodiscard]] LatencyPoint measure_latency_point(const neuron::Network& network,
                                                 const neuron::Patterns& patterns,
                                                 const neuron::Labels& labels);

/// An SVG plot of accuracy against latency, with the floating-point accuracy as a dashed line.
[[nodiscard]] std::string plot_latency(std::span<const LatencyPoint> points, double float_accuracy,
                                       const std::string& measure_name);

}  // namespace pulsesim::learning
