#include "sim/neuron/curve/chip_sweep.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "sim/neuron/chip/chip_descriptor.h"

namespace pulsesim::neuron::curve {
namespace {

constexpr int kFullTerm = -kMinWeight;

int compute_sum(double x) { return static_cast<int>(std::lround(x * kFullSum)); }

/// `term_count` nearly equal terms, each at most `maximum`, that add up to `sum`.
std::vector<int> split_evenly(int sum, int term_count, int maximum) {
  std::vector<int> shares;
  for (; term_count > 0; --term_count) {
    sum -= shares.emplace_back(std::min(sum / term_count, maximum));
  }
  return shares;
}

/// A neuron for each x, with its inputs held high.
ChipSweep sweep_weights(const ChipSetup& setup, const std::vector<double>& xs) {
  ChipSweep sweep{{}, make_one_hot_patterns(1), {}};
  for (const double x : xs) {
    const int fan_in = std::max(setup.fan_in, (std::abs(compute_sum(x)) - 1) / kFullTerm);
    sweep.cells.push_back({0, sweep.network.neurons.size()});
    Neuron& neuron = sweep.network.neurons.emplace_back();
    neuron.weights = split_evenly(compute_sum(x), fan_in + 1, kMaxWeight);
    neuron.bias = neuron.weights.back();
    neuron.weights.pop_back();
    neuron.sources.resize(fan_in);
  }
  return sweep;
}

/// A pattern for each x, and a neuron for each fan-in that they need. Every weight is -1.
ChipSweep sweep_inputs(const ChipSetup& setup, const std::vector<double>& xs) {
  ChipSweep sweep{{}, {xs.size(), kFanIn, {}}, {}};
  std::map<std::pair<int, int>, std::size_t> neuron_indices;
  for (const double x : xs) {
    const int terms =
        std::max(setup.fan_in, (std::abs(compute_sum(x)) + kFullTerm - 1) / kFullTerm);
    const int fan_in = std::min(terms, kFanIn);
    const int bias = terms == fan_in ? 0 : x < 0 ? kMinWeight : kMaxWeight;
    std::vector<int> shares = split_evenly(compute_sum(x) - bias, fan_in, kFullTerm);
    shares.resize(kFanIn);
    for (const int share : shares) sweep.patterns.levels.push_back(kFullLevel / 2 - share);

    const auto [entry, is_new] =
        neuron_indices.emplace(std::pair{fan_in, bias}, neuron_indices.size());
    sweep.cells.push_back({sweep.cells.size(), entry->second});
    if (!is_new) continue;
    Neuron& neuron = sweep.network.neurons.emplace_back();
    neuron.bias = bias;
    neuron.weights.assign(fan_in, kMinWeight);
    for (int input = 0; input < fan_in; ++input) neuron.sources.push_back(input);
  }
  return sweep;
}

}  // namespace

ChipSweep make_chip_sweep(const ChipSetup& setup, const std::vector<double>& xs) {
  // Each "plus" neuron costs a long warm-up, which all the patterns share as lanes.
  const bool by_inputs = get_descriptor(setup.chip).has_activation && setup.fan_in > 0;
  ChipSweep sweep = (by_inputs ? sweep_inputs : sweep_weights)(setup, xs);
  sweep.network.chip = setup.chip;
  sweep.network.inputs.resize(sweep.patterns.inputs);
  for (Neuron& neuron : sweep.network.neurons) neuron.activation = setup.activation;
  return sweep;
}

}  // namespace pulsesim::neuron::curve
