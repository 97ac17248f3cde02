// The network and data of on-line learning, and the evaluation of a network on a board.
#pragma once

#include <string>
#include <vector>

#include "sim/neuron/run/simulate.h"

namespace pulsesim::learning {

struct Task {
  neuron::Network network;
  std::vector<std::vector<std::size_t>> layers;  ///< neurons that read only earlier layers
  neuron::Patterns patterns;
  std::vector<float> targets;  ///< densities: [pattern * outputs + output]

  float target(std::size_t pattern, std::size_t output) const {
    return targets[pattern * network.outputs.size() + output];
  }
};

/// Throws InputError unless the network is a feed-forward one of "plus" chips that fits an array,
/// and the CSV file has a column for each of its inputs and outputs.
[[nodiscard]] Task read_task(const std::string& network_path, const std::string& data_path);

/// How far a density is on its target's side of 0.5. A target of 0.5 has no side, and any density
/// meets it in full.
[[nodiscard]] double compute_margin(double density, double target);

struct Evaluation {
  double margin = 0;  ///< the least, over all outputs and patterns
  double rms_error = 0;
};

/// Loads a network on a fresh board, as `run` does.
[[nodiscard]] Evaluation evaluate_network(const Task& task, const neuron::Network& network,
                                          const neuron::RunSettings& settings);

}  // namespace pulsesim::learning
