// The hypothesis test that decides whether a fault changes a pattern's winner.
//
// The lead is the winner's pulse count minus that of one rival output.
#pragma once

#include <cstdint>
#include <span>

namespace pulsesim::neuron {

/// In increasing order of severity.
enum class FaultEffect : std::uint8_t { kHarmless, kUndecided, kHarmful };

/// The fault-free lead, in pulses for each sample, as measured over several seeds.
struct ExpectedLead {
  double mean = 0;
  double std_error = 0;
  bool wins_ties = false;  ///< the winner precedes the rival in Network::outputs
};

/// The pulse counts of each batch.
struct PairCounts {
  std::span<const std::uint64_t> winner, rival;
};

class LeadComparison {
 public:
  /// `false_alarm_rate` bounds the probability that one comparison wrongly gives kHarmful.
  LeadComparison(std::size_t batch_count, std::uint64_t batch_samples, double false_alarm_rate);

  /// kHarmful if the lead with the fault is significantly negative, and kHarmless if it is
  /// significantly positive. `fault_free` comes from the same random sequences as `faulty`.
  [[nodiscard]] FaultEffect compare(const ExpectedLead& expected, const PairCounts& fault_free,
                                    const PairCounts& faulty) const;

 private:
  double sample_count_;
  double harmful_threshold_ = 0, harmless_threshold_ = 0;  // in standard errors
};

}  // namespace pulsesim::neuron
