// The configuration of one chip in a network.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/neuron/chip/chip.h"

namespace pulsesim::neuron {

struct Neuron {
  std::string name;
  /// What is on In 0, 1, ...: input i is source i, and neuron n is source inputs.size() + n.
  std::vector<std::size_t> sources;
  std::vector<int> weights;  ///< one for each source; empty where `learn` is to choose them
  int bias = 0;
  Activation activation;           ///< used if ChipDescriptor::has_activation
  std::optional<ChipKind> chip{};  ///< overrides Network::chip
  DistanceSettings distance{};     ///< used if ChipDescriptor::has_center
};

}  // namespace pulsesim::neuron
