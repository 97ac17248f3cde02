#include "sim/learning/train/evaluation.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "sim/learning/data/classes.h"
#include "sim/learning/train/perceptron.h"
#include "sim/learning/wide/ideal_model.h"
#include "sim/support/plot/plot.h"

namespace pulsesim::learning {

std::size_t find_argmax(std::span<const float> values) {
  return std::ranges::max_element(values) - values.begin();
}

std::vector<float> compute_softmax(std::span<const float> logits) {
  const float max_logit = std::ranges::max(logits);
  std::vector<float> probabilities;
  probabilities.reserve(logits.size());
  for (const float logit : logits) {
    probabilities.push_back(approximate_exp(std::max(logit - max_logit, -25.F)));
  }
  const float total = std::accumulate(probabilities.begin(), probabilities.end(), 0.F);
  for (float& probability : probabilities) probability /= total;
  return probabilities;
}

double compute_regret(std::span<const float> logits, std::size_t winner) {
  const std::vector<float> probabilities = compute_softmax(logits);
  return std::ranges::max(probabilities) - probabilities[winner];
}

double compute_agreement(std::span<const std::size_t> first, std::span<const std::size_t> second) {
  return std::inner_product(first.begin(), first.end(), second.begin(), 0.0, std::plus{},
                            std::equal_to{}) /
         static_cast<double>(first.size());
}

double compute_float_accuracy(const neuron::Network& network, const DataSet& data) {
  return compute_agreement(compute_ideal_winners(network, data.patterns), data.labels.of_pattern);
}

double compute_majority_accuracy(const DataSet& training, const DataSet& scored) {
  const std::vector<std::size_t> row_counts = count_class_rows(training.labels);
  const std::size_t majority = std::ranges::max_element(row_counts) - row_counts.begin();
  return static_cast<double>(count_class_rows(scored.labels)[majority]) / scored.patterns.count;
}

LatencyPoint measure_latency_point(const neuron::Network& network, const neuron::Patterns& patterns,
                                   const neuron::Labels& labels) {
  const std::uint64_t sample_count = network.sample_count.value();
  return {network.neurons.front().activation.window, sample_count,
          neuron::measure_accuracy(network, patterns, labels, {.samples = sample_count})};
}

std::string plot_latency(std::span<const LatencyPoint> points, double float_accuracy,
                         const std::string& measure_name) {
  plot::Series rtl{"RTL", plot::Style::kLineAndPoints};
  plot::Series reference{"floating point", plot::Style::kDashed};
  std::vector<int> windows;
  for (const auto& [window, sample_count, score] : points) {
    const auto clock_count = static_cast<double>(score.run.latency_clocks);
    rtl.points.push_back(
        {clock_count, 100 * score.accuracy, 100 * score.accuracy_std_error.value_or(0)});
    reference.points.push_back({clock_count, 100 * float_accuracy});
    windows.push_back(window);
  }
  return plot::render_svg({{fmt::format("Windows of {} frames", fmt::join(windows, ", ")),
                            {"latency (clocks)", true},
                            {measure_name + " (%)"},
                            {rtl, reference}}});
}

}  // namespace pulsesim::learning
