#include "sim/learning/train/perceptron.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "sim/learning/wide/network_builder.h"

namespace pulsesim::learning {
namespace {

/// A bell, which a few steps can turn into a ridge or into a slope of either sign.
neuron::Activation::Table make_bell_table() {
  return sample_table(make_unit_scaling(1), [](double v) {
    return 2 * approximate_exp(static_cast<float>(-v * v / 12)) - 1;
  });
}

}  // namespace

InputStatistics measure_inputs(const neuron::Patterns& patterns) {
  std::vector<std::uint64_t> sums(patterns.inputs);
  std::vector<std::uint64_t> square_sums(patterns.inputs);
  for (std::size_t row = 0; row < patterns.count; ++row) {
    for (std::size_t i = 0; i < patterns.inputs; ++i) {
      const std::uint64_t level = patterns.level(row, i);
      sums[i] += level;
      square_sums[i] += level * level;
    }
  }
  constexpr double kScale = 2.0 / neuron::kFullLevel;
  InputStatistics statistics;
  for (std::size_t i = 0; i < patterns.inputs; ++i) {
    const double mean = static_cast<double>(sums[i]) / patterns.count;
    const double variance = static_cast<double>(square_sums[i]) / patterns.count - mean * mean;
    statistics.means.push_back(kScale * mean - 1);
    statistics.deviations.push_back(kScale * std::sqrt(std::max(variance, 0.0)));
  }
  return statistics;
}

std::vector<std::size_t> get_layer_widths(const DataSet& data,
                                          const std::vector<std::size_t>& hidden_widths) {
  std::vector<std::size_t> widths{data.inputs.size()};
  widths.append_range(hidden_widths);
  widths.push_back(data.labels.classes.size());
  return widths;
}

double get_step_cost(const DataSet& data, const std::vector<std::size_t>& hidden_widths) {
  constexpr double kSecondsPerWeight = 8e-9;
  constexpr double kSecondsPerNeuron = 1.5e-7;
  const std::vector<std::size_t> widths = get_layer_widths(data, hidden_widths);
  double seconds = 0;
  for (std::size_t layer = 1; layer < widths.size(); ++layer) {
    seconds += pad_to_vectors(widths[layer]) *
               (kSecondsPerNeuron + kSecondsPerWeight * pad_to_vectors(widths[layer - 1]));
  }
  return seconds;
}

Perceptron::Perceptron(const DataSet& data, const InputStatistics& statistics,
                       std::vector<std::size_t> rows, Hyperparameters hyperparameters,
                       std::uint64_t seed)
    : data_(data),
      statistics_(statistics),
      rows_(std::move(rows)),
      hyperparameters_(std::move(hyperparameters)),
      random_(seed),
      noise_(std::ranges::max(get_layer_widths(data, hyperparameters_.hidden_widths)), random_()),
      inputs_(kBatchSize, data.inputs.size()) {
  constexpr float kInitialVariance = 2;     // of v
  constexpr float kHiddenVariance = 0.25F;  // of a hidden neuron's output
  const std::vector<std::size_t> widths = get_layer_widths(data, hyperparameters_.hidden_widths);
  std::vector<float> means = statistics.means;
  float total_variance = 0.1F;
  for (const float deviation : statistics.deviations) total_variance += deviation * deviation;
  for (std::size_t layer = 1; layer < widths.size(); ++layer) {
    const bool is_hidden = layer + 1 < widths.size();
    const float scale = std::sqrt(3 * kInitialVariance / total_variance) * (is_hidden ? 1 : 0.3F);
    layers_.emplace_back(means, widths[layer], scale, random_);
    gradients_.emplace_back(kBatchSize, widths[layer]);
    if (!is_hidden) break;
    tables_.emplace_back(
        hyperparameters_.is_logistic ? neuron::Activation::logistic() : make_bell_table(),
        widths[layer]);
    means.assign(widths[layer], tables_.back().get_output_mean());
    total_variance = kHiddenVariance * static_cast<float>(widths[layer]);
  }
}

void Perceptron::load_batch(std::span<const std::size_t> rows, float jitter) {
  run_vectorized([&] {
    const std::size_t count = data_.inputs.size();
    const float* const means = statistics_.means.data();
    const float* const deviations = statistics_.deviations.data();
    for (std::size_t k = 0; k < rows.size(); ++k) {
      const std::uint16_t* const levels = &data_.patterns.levels[rows[k] * count];
      const float* const normal = noise_.draw_slice();
      float* const inputs = inputs_[k];
#pragma omp simd
      for (std::size_t i = 0; i < count; ++i) {
        inputs[i] = neuron::bipolar(levels[i]) - means[i] + jitter * deviations[i] * normal[i];
      }
    }
  });
}

const Matrix& Perceptron::propagate_batch(int window) {
  const float inverse_window = window == 0 ? 0 : 1 / static_cast<float>(window);
  const Matrix* values = &inputs_;
  for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
    values = &layers_[layer].compute_sums(*values, inverse_window, noise_);
    if (layer < tables_.size()) values = &tables_[layer].compute_outputs(*values);
  }
  return *values;
}

// The softmax cross-entropy decides the winner. A little of each output's own logistic
// cross-entropy keeps its density near its class's probability, away from the table's flat ends.
void Perceptron::compute_output_gradient(const Matrix& logits, std::span<const std::size_t> rows) {
  constexpr float kLogisticWeight = 0.1F;
  constexpr float kLossSmoothing = 2e-4F;
  constexpr float kMaxLogit = 20;
  const std::size_t class_count = data_.labels.classes.size();
  Matrix& gradient = gradients_.back();
  run_vectorized([&] {
    const std::size_t width = logits.get_stride();
    const float* const all_logits = logits[0];
    float* const all_odds = gradient[0];
#pragma omp simd
    for (std::size_t k = 0; k < kBatchSize * width; ++k) {
      const float raised = all_logits[k] > -kMaxLogit ? all_logits[k] : -kMaxLogit;
      all_odds[k] = approximate_exp(raised < kMaxLogit ? raised : kMaxLogit);
    }
    for (std::size_t k = 0; k < kBatchSize; ++k) {
      float* const odds = gradient[k];
      std::fill(odds + class_count, odds + width, 0);
      const float inverse_total = 1 / std::accumulate(odds, odds + class_count, 0.F);
      const std::size_t label = data_.labels.of_pattern[rows[k]];
      training_loss_ += kLossSmoothing * (1 - odds[label] * inverse_total - training_loss_);
#pragma omp simd
      for (std::size_t c = 0; c < width; ++c) {
        odds[c] *= inverse_total + kLogisticWeight / (1 + odds[c]);
      }
      odds[label] -= 1 + kLogisticWeight;
    }
  });
}

void Perceptron::train_batch() {
  constexpr std::uint64_t kTableInterval = 4;  // steps between updates of the tables
  constexpr float kTableRate = 0.008F;
  constexpr std::uint64_t kShrinkInterval = 8;
  constexpr std::uint64_t kPruneInterval = 128;

  const Regularization& regularization = hyperparameters_.regularization;
  std::array<std::size_t, kBatchSize> batch{};
  for (std::size_t& row : batch) {
    std::swap(rows_[next_row_], rows_[next_row_ + random_.next_below(rows_.size() - next_row_)]);
    row = rows_[next_row_];
    if (++next_row_ == rows_.size()) next_row_ = 0;
  }
  load_batch(batch, regularization.jitter);
  compute_output_gradient(propagate_batch(regularization.noise_window), batch);

  const float remaining = 1 - static_cast<float>(step_) / hyperparameters_.step_count;
  square_decay_power_ = std::max(square_decay_power_ * AdamStep::kSquareDecay, kEpsilon);
  const AdamStep step{hyperparameters_.learning_rate * remaining, 1 / (1 - square_decay_power_)};
  for (std::size_t layer = tables_.size(); layer-- > 0;) {
    layers_[layer + 1].propagate_gradient(gradients_[layer + 1], gradients_[layer]);
    if (!hyperparameters_.is_logistic && step_ % kTableInterval == 0) {
      tables_[layer].update_points(gradients_[layer],
                                   {kTableRate * remaining, step.square_correction});
    }
    tables_[layer].propagate_gradient(gradients_[layer]);
  }
  for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
    layers_[layer].update_weights(layer == 0 ? inputs_ : tables_[layer - 1].get_outputs(),
                                  gradients_[layer], step, regularization.weight_decay);
  }

  ++step_;
  if (regularization.input_shrinkage > 0 && step_ % kShrinkInterval == 0) {
    layers_.front().shrink_inputs(kShrinkInterval * step.rate * regularization.input_shrinkage);
  }
  if (step_ % kPruneInterval != 0 && step_ != hyperparameters_.step_count) return;
  // Pruning runs from 20% to 60% of the steps, on a cubic schedule (Zhu and Gupta).
  const float unpruned = std::clamp((remaining - 0.4F) / 0.4F, 0.F, 1.F);
  for (DenseLayer& layer : layers_) {
    if (layer.get_input_count() <= kMaxTrainedFanIn) continue;
    const float excess = static_cast<float>(layer.get_input_count() - kMaxTrainedFanIn) * unpruned *
                         unpruned * unpruned;
    layer.prune_weights(kMaxTrainedFanIn +
                        (step_ == hyperparameters_.step_count ? 0 : std::lround(excess)));
  }
}

void Perceptron::train_until(std::uint64_t end_step, Progress& progress) {
  constexpr std::uint64_t kReportInterval = 16;
  const double step_cost = get_step_cost(data_, hyperparameters_.hidden_widths);
  while (step_ < end_step) {
    train_batch();
    if (step_ % kReportInterval == 0) progress.advance(kReportInterval * step_cost);
  }
}

Matrix Perceptron::compute_logits(std::span<const std::size_t> rows, int window) {
  Matrix logits(rows.size(), data_.labels.classes.size());
  for (std::size_t first = 0; first < rows.size(); first += kBatchSize) {
    const auto batch = rows.subspan(first, std::min(kBatchSize, rows.size() - first));
    load_batch(batch, 0);
    std::copy_n(propagate_batch(window)[0], batch.size() * logits.get_stride(), logits[first]);
  }
  return logits;
}

neuron::Network Perceptron::build_network(int window) const {
  NetworkBuilder builder(data_.make_empty_network(), get_calibration_values(data_.patterns),
                         window);
  std::vector<std::size_t> sources(data_.inputs.size());
  std::ranges::iota(sources, 0);
  for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
    std::vector<std::size_t> roots;
    for (std::size_t n = 0; n < layers_[layer].get_neuron_count(); ++n) {
      WeightedSum sum = layers_[layer].get_sum(n);
      for (Term& term : sum.terms) term.source = sources[term.source];
      roots.push_back(
          layer < tables_.size()
              ? builder.add_neuron(fmt::format("h{}_{}", layer + 1, n + 1), sum,
                                   tables_[layer].get_table(n))
              : builder.add_neuron(data_.labels.classes[n], sum, neuron::Activation::logistic()));
    }
    sources = std::move(roots);
  }
  for (const std::size_t source : sources) builder.add_output(source);
  return std::move(builder).finish();
}

}  // namespace pulsesim::learning
