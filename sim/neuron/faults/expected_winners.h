// The winners of the fault-free board, and their leads, from runs with several seeds.
#pragma once

#include <vector>

#include "sim/neuron/faults/lead_comparison.h"
#include "sim/neuron/network/patterns.h"

namespace pulsesim::neuron {

struct ExpectedWinner {
  struct Rival {
    std::size_t neuron = 0;
    ExpectedLead lead;
  };

  std::size_t neuron = 0;
  std::vector<Rival> rivals{};  ///< the outputs that it beats significantly
  double min_lead = 1;          ///< over all other outputs, in pulses for each sample
};

/// One for each pattern. The runs are together at least 16 times as long as `sample_count`, and
/// `false_alarm_rate` bounds the probability that a tied output is listed as a rival.
[[nodiscard]] std::vector<ExpectedWinner> find_expected_winners(const Network& network,
                                                                const Patterns& patterns,
                                                                std::uint64_t sample_count,
                                                                std::uint64_t seed,
                                                                double false_alarm_rate);

}  // namespace pulsesim::neuron
