#include "sim/learning/wide/ideal_model.h"

#include <algorithm>
#include <cmath>

#include "sim/support/parallel.h"

namespace pulsesim::learning {
namespace {

/// A weight stream is high with probability (weight + 2049) / 4096.
float decode_weight(int weight) { return static_cast<float>(weight + 1) / -neuron::kMinWeight; }

/// The table position, in segments, of a chip that computes a weighted sum.
std::vector<float> compute_sum_positions(const neuron::Neuron& neuron, bool invert_inputs,
                                         const SourceValues& values, std::size_t pattern_count) {
  std::vector<float> result(pattern_count, decode_weight(neuron.bias));
  for (std::size_t pin = 0; pin < neuron.sources.size(); ++pin) {
    const float weight = decode_weight(neuron.weights[pin]) * (invert_inputs ? -1 : 1);
    const std::vector<float>& source = values[neuron.sources[pin]];
    for (std::size_t p = 0; p < pattern_count; ++p) result[p] += weight * source[p];
  }
  const float scale = kTableLimit * neuron.activation.gain / neuron::Activation::kUnitGain;
  for (float& value : result) value = value * scale + kTableLimit;
  return result;
}

/// The table position, in segments, of a distance chip.
std::vector<float> compute_distance_positions(const neuron::Neuron& neuron,
                                              const SourceValues& values,
                                              std::size_t pattern_count) {
  const bool is_manhattan = neuron.distance.metric == neuron::Metric::kManhattan;
  std::vector<float> result(pattern_count);
  for (std::size_t pin = 0; pin < neuron.sources.size(); ++pin) {
    const double width = pin < neuron.distance.widths.size() ? neuron.distance.widths[pin] : 1;
    const auto scale = static_cast<float>(1 / (width * neuron::DistanceSettings::kTableStep));
    const auto center = static_cast<float>(neuron::weight_to_center(neuron.weights[pin]));
    const std::vector<float>& source = values[neuron.sources[pin]];
    for (std::size_t p = 0; p < pattern_count; ++p) {
      const float distance = std::abs((source[p] + 1) / 2 - center);
      result[p] += scale * distance * (is_manhattan ? 1 : distance);
    }
  }
  return result;
}

}  // namespace

SourceValues get_input_values(const neuron::Patterns& patterns, std::size_t first,
                              std::size_t count, std::size_t stride) {
  SourceValues values(patterns.inputs, std::vector<float>(count));
  for (std::size_t k = 0; k < count; ++k) {
    for (std::size_t i = 0; i < patterns.inputs; ++i) {
      values[i][k] = neuron::bipolar(patterns.level(first + k * stride, i));
    }
  }
  return values;
}

std::vector<float> compute_neuron_values(const neuron::Network& network,
                                         const neuron::Neuron& neuron, const SourceValues& values,
                                         std::size_t pattern_count) {
  const neuron::Activation& activation = neuron.activation;
  std::vector<float> result =
      neuron::get_descriptor(network.get_chip_kind(neuron)).has_center
          ? compute_distance_positions(neuron, values, pattern_count)
          : compute_sum_positions(neuron, network.invert_inputs, values, pattern_count);
  for (float& value : result) {
    const float position = std::clamp(value, 0.F, kLastTablePosition);
    const int segment = static_cast<int>(position);
    const float left = neuron::bipolar(activation.table[segment]);
    value = left + (neuron::bipolar(activation.table[segment + 1]) - left) * (position - segment);
  }
  return result;
}

SourceValues compute_network_values(const neuron::Network& network, SourceValues input_values) {
  SourceValues values = std::move(input_values);
  const std::size_t pattern_count = values.at(0).size();
  values.reserve(values.size() + network.neurons.size());
  for (const neuron::Neuron& neuron : network.neurons) {
    values.push_back(compute_neuron_values(network, neuron, values, pattern_count));
  }
  return values;
}

std::vector<std::size_t> compute_ideal_winners(const neuron::Network& network,
                                               const neuron::Patterns& patterns) {
  constexpr std::size_t kBlockSize = 128;
  constexpr double kSecondsPerValue = 1e-8;
  std::vector<std::size_t> winners(patterns.count);
  const auto compute_block = [&](std::size_t first) {
    const std::size_t count = std::min(kBlockSize, patterns.count - first);
    const SourceValues values =
        compute_network_values(network, get_input_values(patterns, first, count));
    for (std::size_t k = 0; k < count; ++k) {
      const auto get_value = [&](std::size_t index) { return values[patterns.inputs + index][k]; };
      winners[first + k] =
          std::ranges::max_element(network.outputs, {}, get_value) - network.outputs.begin();
    }
  };
  run_workers((patterns.count + kBlockSize - 1) / kBlockSize,
              kSecondsPerValue * patterns.count * network.neurons.size(), [&](WorkQueue& queue) {
                while (const auto block = queue.try_pop()) {
                  throw_if_interrupted();
                  compute_block(*block * kBlockSize);
                }
              });
  return winners;
}

}  // namespace pulsesim::learning
