// Trains a perceptron, and chooses by cross-validation whatever the caller leaves open.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/learning/data/data_set.h"

namespace pulsesim::learning {

constexpr std::size_t kMaxHiddenLayers = 8;
constexpr std::size_t kMaxLayerWidth = 1024;
constexpr std::uint64_t kDefaultSampleCount = 4096;

struct TrainSettings {
  std::vector<std::size_t> hidden_widths{};  ///< empty: one layer of a chosen width
  std::optional<std::uint64_t> epoch_count{};
  std::optional<int> window{};
  std::optional<std::uint64_t> sample_count{};
  std::optional<double> jitter{};  ///< the noise added to each input, in its standard deviations
  bool is_logistic = false;        ///< or else the hidden neurons learn their tables
  std::uint64_t seed = 0;
};

struct Regularization {
  int noise_window = 1024;  ///< the frames whose noise is added to each sum
  double jitter = 0;        ///< the noise added to each input, in its standard deviations
  double weight_decay = 0;
  double input_shrinkage = 0;  ///< the group lasso on each input's weights
};

struct TrainedNetwork {
  neuron::Network network;                ///< with Network::sample_count
  std::vector<std::size_t> layer_widths;  ///< of the inputs, the hidden layers and the outputs
  std::optional<double> validation_accuracy{};  ///< of the chosen model, without noise
  std::optional<Regularization> regularization{};
  std::vector<std::string> notes{};
};

/// The result does not depend on the processor or the number of threads. Throws InputError, before
/// any work, if the network would be too large.
[[nodiscard]] TrainedNetwork train_perceptron(const DataSet& data, const TrainSettings& settings);

}  // namespace pulsesim::learning
