// Maps neurons with real weights and any number of sources to "plus" chips. A neuron with more
// sources than a chip has inputs becomes an adder tree: chips with linear tables compute partial
// sums, and the root applies the activation.
//
//   NetworkBuilder builder(outline, get_calibration_values(patterns), 1024);
//   builder.add_output(builder.add_neuron("y", sum, neuron::Activation::logistic()));
//   const neuron::Network network = std::move(builder).finish();
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "sim/learning/wide/chip_scaling.h"
#include "sim/learning/wide/ideal_model.h"

namespace pulsesim::learning {

/// The inputs' values on about a thousand evenly spaced patterns.
[[nodiscard]] SourceValues get_calibration_values(const neuron::Patterns& patterns);

/// The table whose bipolar output is v / 8.
[[nodiscard]] neuron::Activation::Table make_linear_table();

/// z on each of `pattern_count` patterns.
[[nodiscard]] std::vector<float> evaluate_sum(const WeightedSum& sum, const SourceValues& values,
                                              std::size_t pattern_count);

/// An activation function in real units.
struct ActivationFunction {
  std::function<double(double)> evaluate;
  std::optional<double> knot{};  ///< a z at which the slope is discontinuous
};

/// A real quantity on a source: scale * (its bipolar value) + offset.
struct ScaledSource {
  std::size_t source = 0;
  double scale = 1;
  double offset = 0;
};

class NetworkBuilder {
 public:
  /// `network` has the inputs, and may have neurons. `calibration` has the values of each of those
  /// sources, from which the range of each partial sum is taken. If it is empty, the ranges are the
  /// worst case, which never clips but is noisier. Every new chip gets `window`.
  NetworkBuilder(neuron::Network network, SourceValues calibration, int window);

  /// Adds a neuron whose density is `table` at v = z, and returns its source index. Weights, biases
  /// and partial sums saturate at kMaxFullScale. A name that is in use gets a numeric suffix.
  /// Throws InputError past kMaxNeurons chips.
  std::size_t add_neuron(const std::string& name, const WeightedSum& sum,
                         const neuron::Activation::Table& table);

  /// Adds a neuron that computes function(z), with its table fitted to the range of z.
  ScaledSource add_neuron(const std::string& name, const WeightedSum& sum,
                          const ActivationFunction& function);

  /// Appends a neuron, given by its source index, to Network::outputs.
  void add_output(std::size_t source);

  /// z on each calibration pattern.
  [[nodiscard]] std::vector<float> sample_sum(const WeightedSum& sum) const {
    return evaluate_sum(sum, values_, calibration_count_);
  }

  [[nodiscard]] neuron::Network finish() && { return std::move(network_); }

 private:
  struct Distribution {
    Interval range;
    double mean = 0;
  };

  [[nodiscard]] Distribution measure_sum(const WeightedSum& sum) const;
  [[nodiscard]] Interval add_noise_margin(Interval range, const WeightedSum& sum) const;
  WeightedSum reduce_fan_in(const std::string& name, WeightedSum sum, bool has_unit_scaling);
  std::size_t add_chip(const std::string& name, const WeightedSum& sum, const ChipScaling& scaling,
                       const neuron::Activation::Table& table);

  neuron::Network network_;
  SourceValues values_;  // a partial sum's are released when its adder has been built
  std::size_t calibration_count_;
  int window_;
  std::unordered_set<std::string> names_;
  std::vector<bool> is_partial_sum_;  // for each source
};

}  // namespace pulsesim::learning
