// The four associative reward-penalty rules: P and S of Barto and Jordan, Q and T of Glover.
#pragma once

#include <cstddef>
#include <optional>

#include "sim/learning/learn/array_host.h"

namespace pulsesim::learning {

struct Rates {
  double rho = 0;     ///< the size of a step, in units of v
  double lambda = 0;  ///< the penalty's weight beside the reward's
};

struct Rule {
  char letter = 'p';
  bool baseline = true;
  Rates output{};
  Rates hidden{};

  /// The rule with the rates that suit a network with `output_count` outputs.
  static Rule make_default(char letter, bool baseline, std::size_t output_count);

  /// P and Q: the reward is 0 or 1, drawn at random.
  bool draws_reward() const { return letter == 'p' || letter == 'q'; }

  /// P and S: an output is a density, and descends its own error.
  bool outputs_descend() const { return letter == 'p' || letter == 's'; }

  /// An output as the error counts it.
  float get_answer(const Response& response) const {
    return outputs_descend() ? response.density : static_cast<float>(response.pulse);
  }

  /// The change in a neuron's weight, in units of v, for an input of 1. An output has a target.
  double compute_change(const Response& response, std::optional<double> target, double reward,
                        double baseline_reward) const;
};

}  // namespace pulsesim::learning
