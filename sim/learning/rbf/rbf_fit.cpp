#include "sim/learning/rbf/rbf_fit.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace pulsesim::learning {
namespace {

constexpr std::uint64_t kBatchSize = 32;

/// The output layer's noise is proportional to its largest weight, so the weights are bounded.
constexpr float kMaxOutputWeight = 12;

/// A matrix that has a column for each node, with its gradient and Adam's moments.
struct Parameters {
  Parameters(std::size_t size, float learning_rate, float min_value, float max_value)
      : values(size),
        gradient(size),
        mean(size),
        variance(size),
        rate(learning_rate),
        low(min_value),
        high(max_value) {}

  /// Applies and clears the gradient. `factor` has the schedule and Adam's bias correction.
  void apply_gradient(float factor) {
    for (std::size_t k = 0; k < values.size(); ++k) {
      // The offset keeps the moments of an inactive node out of the slow subnormal range.
      const float slope = gradient[k] + 1e-12F;
      mean[k] += 0.1F * (slope - mean[k]);
      variance[k] += 0.01F * (slope * slope - variance[k]);
      const float step = factor * rate * mean[k] / (std::sqrt(variance[k]) + 1e-4F);
      values[k] = std::clamp(values[k] - step, low, high);
      gradient[k] = 0;
    }
  }

  std::vector<float> values, gradient, mean, variance;
  float rate, low, high;
};

class RbfTrainer {
 public:
  RbfTrainer(const DataSet& data, const std::vector<RadialNode>& nodes,
             const RbfFitSettings& settings, SplitMix& random)
      : data_(data), settings_(settings), random_(random), node_count_(nodes.size()) {
    for (std::size_t j = 0; j < node_count_; ++j) {
      for (std::size_t i = 0; i < input_count_; ++i) {
        centers_.values[i * node_count_ + j] = static_cast<float>(nodes[j].center[i]);
        log_gains_.values[i * node_count_ + j] = static_cast<float>(-std::log(nodes[j].widths[i]));
      }
    }
    update_gains();
  }

  /// One step on a random batch, at `fraction` of the training. Returns the batch's mean loss.
  double train_batch(double fraction) {
    double loss = 0;
    for (std::uint64_t k = 0; k < kBatchSize; ++k) {
      const std::size_t row = random_.next_below(data_.patterns.count);
      compute_node_outputs(row);
      loss += compute_logit_errors(data_.labels.of_pattern[row]);
      backpropagate();
    }
    tie_width_gradients();
    ++step_count_;
    const auto factor = static_cast<float>((1 + std::cos(std::numbers::pi * fraction)) / 2 *
                                           std::sqrt(1 - std::pow(0.99, step_count_)) /
                                           (1 - std::pow(0.9, step_count_)));
    if (settings_.model != RbfModel::kUnified) centers_.apply_gradient(factor);
    for (Parameters* each : {&log_gains_, &weights_, &biases_}) each->apply_gradient(factor);
    update_gains();
    return loss / kBatchSize;
  }

  [[nodiscard]] RbfFit get_fit() const {
    RbfFit fit{std::vector<RadialNode>(node_count_), {}, {}};
    for (std::size_t k = 0; k < gains_.size(); ++k) {
      fit.nodes[k % node_count_].center.push_back(centers_.values[k]);
      fit.nodes[k % node_count_].widths.push_back(1 / gains_[k]);
    }
    for (std::size_t k = 0; k < class_count_; ++k) {
      const auto first = weights_.values.begin() + k * node_count_;
      fit.weights.emplace_back(first, first + node_count_);
      fit.biases.push_back(biases_.values[k]);
    }
    return fit;
  }

 private:
  /// Uniform, with zero mean and unit variance.
  float draw_noise() {
    return static_cast<float>((2 * random_.next_uniform() - 1) * std::numbers::sqrt3);
  }

  void update_gains() {
    std::ranges::fill(max_gains_, 0);
    for (std::size_t k = 0; k < gains_.size(); ++k) {
      gains_[k] = std::exp(log_gains_.values[k]);
      max_gains_[k % node_count_] = std::max(max_gains_[k % node_count_], gains_[k]);
    }
  }

  // A distance term is a pulse of density d^2 * gain / max_gain and height max_gain. So the
  // variance of u over F frames is about u * max_gain / F.
  void compute_node_outputs(std::size_t row) {
    static const auto table = neuron::DistanceSettings::make_exponential_table();
    constexpr auto kStep = static_cast<float>(neuron::DistanceSettings::kTableStep);
    std::ranges::fill(outputs_, 0);
    for (std::size_t i = 0; i < input_count_; ++i) {
      const float x = static_cast<float>(data_.patterns.level(row, i)) / neuron::kFullLevel;
      const std::size_t first = i * node_count_;
      for (std::size_t j = 0; j < node_count_; ++j) {
        const float difference = differences_[first + j] = x - centers_.values[first + j];
        outputs_[j] += gains_[first + j] * difference * difference;
      }
    }
    const auto frame_count = static_cast<float>(settings_.sample_count);
    for (std::size_t j = 0; j < node_count_; ++j) {
      const float u =
          outputs_[j] + draw_noise() * std::sqrt(outputs_[j] * max_gains_[j] / frame_count);
      const float position = std::clamp(u / kStep, 0.F, table.size() - 1.001F);
      const auto segment = static_cast<std::size_t>(position);
      const auto rise = static_cast<float>(table[segment + 1] - table[segment]);
      outputs_[j] = (table[segment] + rise * (position - segment)) / neuron::kFullLevel;
      slopes_[j] = u / kStep < table.size() - 1 ? rise / (kStep * neuron::kFullLevel) : 0;
    }
  }

  /// Sets errors_ to the loss's gradient with respect to the logits, and returns the loss.
  double compute_logit_errors(std::size_t label) {
    const float noise =
        kMaxOutputWeight / 2 * std::sqrt(static_cast<float>(node_count_) / settings_.sample_count);
    for (std::size_t k = 0; k < class_count_; ++k) {
      errors_[k] = std::transform_reduce(outputs_.begin(), outputs_.end(),
                                         weights_.values.begin() + k * node_count_,
                                         biases_.values[k] + noise * draw_noise());
    }
    const float max_logit = std::ranges::max(errors_);
    float sum = 0;
    for (float& error : errors_) sum += error = std::exp(std::max(error - max_logit, -20.F));
    for (float& error : errors_) error /= sum;
    const double loss = -std::log(errors_[label]);
    errors_[label] -= 1;
    return loss;
  }

  void backpropagate() {
    constexpr float kNegligibleError = 1e-4F;
    std::ranges::fill(node_errors_, 0);
    bool has_error = false;
    for (std::size_t k = 0; k < class_count_; ++k) {
      const float error = errors_[k];
      if (std::abs(error) < kNegligibleError) continue;
      has_error = true;
      biases_.gradient[k] += error;
      for (std::size_t j = 0, first = k * node_count_; j < node_count_; ++j) {
        weights_.gradient[first + j] += error * outputs_[j];
        node_errors_[j] += error * weights_.values[first + j] * slopes_[j];
      }
    }
    for (std::size_t first = 0; has_error && first < gains_.size(); first += node_count_) {
      for (std::size_t j = 0; j < node_count_; ++j) {
        const float common = node_errors_[j] * gains_[first + j] * differences_[first + j];
        centers_.gradient[first + j] -= 2 * common;
        log_gains_.gradient[first + j] += common * differences_[first + j];
      }
    }
  }

  /// Widths that must change together all get the sum of their gradients.
  void tie_width_gradients() {
    if (settings_.model == RbfModel::kEllipsoidal) return;
    std::vector<float> sums(settings_.model == RbfModel::kSpherical ? node_count_ : 1);
    std::vector<float>& gradient = log_gains_.gradient;
    for (std::size_t k = 0; k < gradient.size(); ++k) sums[k % sums.size()] += gradient[k];
    for (std::size_t k = 0; k < gradient.size(); ++k) gradient[k] = sums[k % sums.size()];
  }

  const DataSet& data_;
  const RbfFitSettings& settings_;
  SplitMix& random_;
  std::size_t node_count_;
  std::size_t input_count_ = data_.inputs.size();
  std::size_t class_count_ = data_.labels.classes.size();
  double step_count_ = 0;

  Parameters centers_{input_count_ * node_count_, 0.005F, 0, 1};
  Parameters log_gains_{input_count_ * node_count_, 0.02F,
                        -std::log(static_cast<float>(neuron::DistanceSettings::kMaxWidth)),
                        -std::log(static_cast<float>(neuron::DistanceSettings::kMinWidth))};
  Parameters weights_{class_count_ * node_count_, 0.05F, -kMaxOutputWeight, kMaxOutputWeight};
  Parameters biases_{class_count_, 0.05F, -kMaxOutputWeight, kMaxOutputWeight};

  // By input and node; by node; by class.
  std::vector<float> gains_ = centers_.values, differences_ = gains_;
  std::vector<float> max_gains_ = std::vector<float>(node_count_), outputs_ = max_gains_,
                     slopes_ = max_gains_, node_errors_ = max_gains_;
  std::vector<float> errors_ = biases_.values;
};

}  // namespace

RbfFit fit_rbf(const DataSet& data, const std::vector<RadialNode>& nodes,
               const RbfFitSettings& settings, SplitMix& random, Progress& progress) {
  RbfTrainer trainer(data, nodes, settings, random);
  const std::uint64_t step_count = (settings.presentation_count + kBatchSize - 1) / kBatchSize;
  const std::uint64_t scored_count = step_count / 10 + 1;
  double loss = 0;
  for (std::uint64_t step = 0; step < step_count; ++step) {
    const double batch_loss = trainer.train_batch(static_cast<double>(step) / step_count);
    if (step + scored_count >= step_count) loss += batch_loss / scored_count;
    progress.advance(kBatchSize);
  }
  RbfFit fit = trainer.get_fit();
  fit.loss = loss;
  return fit;
}

}  // namespace pulsesim::learning
