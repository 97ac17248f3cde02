// Estimates how many single stuck-at faults in a network's chips change its winners.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "sim/neuron/faults/fault_sample.h"
#include "sim/neuron/network/patterns.h"

namespace pulsesim::neuron {

constexpr std::size_t kMaxFaultNeurons = 20'000;
constexpr std::size_t kMaxFaultPatterns = 100'000;
constexpr std::size_t kMaxFaultOutputCells = 2'000'000;  ///< patterns times outputs

struct ImpactSettings {
  std::uint64_t max_sample_count = 0;  ///< of one trial; 0 for get_default_sample_count()
  std::size_t max_trial_count = 1000;
  std::uint64_t seed = 0;
};

/// A count over all faults, estimated from the sample.
struct CountEstimate {
  std::size_t sampled_count = 0;
  double total = 0;
  double variance = 0;  ///< of `total`
};

struct BlockImpact : FaultStratum {
  std::size_t trial_count = 0;
  CountEstimate harmful{}, undecided{};
};

struct Impact {
  std::map<ChipKind, faults::Circuit> circuits;
  std::uint64_t max_sample_count = 0;
  std::size_t pattern_count = 0;
  std::size_t tied_pattern_count = 0;  ///< where the fault-free board has no significant winner
  std::uint64_t min_lead = 0;  ///< of a fault-free winner, in pulses out of `max_sample_count`
  std::vector<FaultTrial> trials;
  std::vector<BlockImpact> blocks;  ///< by decreasing harm
  BlockImpact total;
  double seconds = 0;
};

/// 16,000 samples or, where the chips average over windows, 8 windows and at least 1,024.
[[nodiscard]] std::uint64_t get_default_sample_count(const Board& board);

/// Throws InputError if the network has one output, or a size is above its limit.
void check_impact_size(const Network& network, std::size_t pattern_count);

[[nodiscard]] Impact measure_impact(const Network& network, const Patterns& patterns,
                                    const ImpactSettings& settings);

}  // namespace pulsesim::neuron
