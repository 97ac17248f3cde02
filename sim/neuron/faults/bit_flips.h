// Measures the accuracy that a network loses when the registers of its chips suffer bit flips.
#pragma once

#include <cstdint>
#include <optional>

#include "sim/neuron/network/patterns.h"
#include "sim/neuron/run/labels.h"

namespace pulsesim::neuron {

struct FlipSettings {
  double flip_rate = 0;            ///< for each register bit in each clock after loading
  std::uint64_t sample_count = 0;  ///< 0 for get_default_sample_count()
  std::uint64_t seed = 0;
};

struct FlipImpact {
  std::uint64_t sample_count = 0;
  std::size_t pattern_count = 0;  ///< without the unlabeled ones
  std::size_t trial_count = 0;    ///< each pattern is repeated until there are at least 256
  double accuracy = 0;            ///< without flips, with the same seed
  double accuracy_with_flips = 0;
  double loss_std_error = 0;  ///< of the difference between the two accuracies
  double changed_share = 0;   ///< of the trials: the winner is not the one without flips
  double seconds = 0;
};

/// Without `labels`, the correct class of a pattern is its winner without flips.
[[nodiscard]] FlipImpact measure_flip_impact(const Network& network, const Patterns& patterns,
                                             const std::optional<Labels>& labels,
                                             const FlipSettings& settings);

}  // namespace pulsesim::neuron
