// A multilayer perceptron that is trained through a model of the "plus" chip's noise and tables.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/learning/data/data_set.h"
#include "sim/learning/train/dense_layer.h"
#include "sim/learning/train/model_selection.h"
#include "sim/learning/train/table_layer.h"
#include "sim/support/progress.h"

namespace pulsesim::learning {

/// The sources of a two-level adder tree. A third level would add a quarter to the latency.
constexpr std::size_t kMaxTrainedFanIn = std::size_t{neuron::kFanIn} * neuron::kFanIn;

struct Hyperparameters {
  std::vector<std::size_t> hidden_widths{};
  bool is_logistic = false;  ///< or else each hidden neuron learns its table
  Regularization regularization{};
  float learning_rate = 0.02F;  ///< at the start; it falls linearly to 0
  std::uint64_t step_count = 1;
};

/// The mean and standard deviation of each input's bipolar value.
struct InputStatistics {
  std::vector<float> means;
  std::vector<float> deviations;
};

[[nodiscard]] InputStatistics measure_inputs(const neuron::Patterns& patterns);

class Perceptron {
 public:
  /// Trains on `rows` of `data`. `data` and `statistics` must outlive the perceptron.
  Perceptron(const DataSet& data, const InputStatistics& statistics, std::vector<std::size_t> rows,
             Hyperparameters hyperparameters, std::uint64_t seed);

  /// Continues up to step `end_step`, and adds each step's get_step_cost() to `progress`.
  void train_until(std::uint64_t end_step, Progress& progress);

  /// A moving average of the probability that training batches give to wrong classes.
  [[nodiscard]] float get_training_loss() const { return training_loss_; }

  /// The outputs' v, [row][class], with the noise of `window` frames, or with none if that is 0.
  [[nodiscard]] Matrix compute_logits(std::span<const std::size_t> rows, int window = 0);

  /// The network on chips that have `window`. Outputs are named after their classes.
  [[nodiscard]] neuron::Network build_network(int window) const;

 private:
  void load_batch(std::span<const std::size_t> rows, float jitter);
  const Matrix& propagate_batch(int window);
  void compute_output_gradient(const Matrix& logits, std::span<const std::size_t> rows);
  void train_batch();

  const DataSet& data_;
  const InputStatistics& statistics_;
  std::vector<std::size_t> rows_;  // shuffled as they are used
  Hyperparameters hyperparameters_;
  SplitMix random_;
  NoisePool noise_;
  Matrix inputs_;
  std::vector<DenseLayer> layers_;
  std::vector<TableLayer> tables_;  // of the hidden layers
  std::vector<Matrix> gradients_;   // with respect to each layer's v
  std::size_t next_row_ = 0;
  std::uint64_t step_ = 0;
  float square_decay_power_ = 1;
  float training_loss_ = 1;
};

/// The widths of the inputs, the hidden layers and the outputs.
[[nodiscard]] std::vector<std::size_t> get_layer_widths(
    const DataSet& data, const std::vector<std::size_t>& hidden_widths);

/// The estimated CPU seconds of one step. It depends on the sizes alone.
[[nodiscard]] double get_step_cost(const DataSet& data,
                                   const std::vector<std::size_t>& hidden_widths);

/// exp(x) for |x| <= 25, to about four digits, and the same on every processor.
[[nodiscard]] inline float approximate_exp(float x) {
  const float y = x * (1.F / 64);
  float result = 1 + y * (1 + y * (0.5F + y * (1.F / 6 + y * (1.F / 24))));
#pragma GCC unroll 6
  for (int k = 0; k < 6; ++k) result *= result;
  return result;
}

}  // namespace pulsesim::learning
