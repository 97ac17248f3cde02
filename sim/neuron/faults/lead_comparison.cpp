#include "sim/neuron/faults/lead_comparison.h"

#include <algorithm>
#include <cmath>

#include "sim/support/statistics.h"

namespace pulsesim::neuron {
namespace {

/// A sum over the batches, in pulses.
struct SumEstimate {
  double value = 0;
  double variance = 0;
};

SumEstimate estimate_sum(const RunningStatistics& batches) {
  // Equal batches do not prove that there is no noise: rare pulses may have been missed.
  constexpr double kVarianceFloor = 4;
  const auto count = static_cast<double>(batches.get_count());
  return {std::round(count * batches.get_mean()),
          count * batches.get_variance().value_or(0) + kVarianceFloor};
}

}  // namespace

LeadComparison::LeadComparison(std::size_t batch_count, std::uint64_t batch_samples,
                               double false_alarm_rate)
    : sample_count_(static_cast<double>(batch_count * batch_samples)) {
  constexpr double kMissRate = 0.01;
  if (batch_count < 2) return;
  const auto degrees_of_freedom = static_cast<double>(batch_count - 1);
  harmful_threshold_ = compute_student_t_quantile(1 - false_alarm_rate, degrees_of_freedom);
  harmless_threshold_ = compute_student_t_quantile(1 - kMissRate, degrees_of_freedom);
}

FaultEffect LeadComparison::compare(const ExpectedLead& expected, const PairCounts& fault_free,
                                    const PairCounts& faulty) const {
  if (std::ranges::equal(faulty.winner, fault_free.winner) &&
      std::ranges::equal(faulty.rival, fault_free.rival)) {
    return FaultEffect::kHarmless;
  }
  if (faulty.winner.size() < 2) return FaultEffect::kUndecided;

  RunningStatistics leads, changes;
  double winner_total = 0;
  for (std::size_t batch = 0; batch < faulty.winner.size(); ++batch) {
    const auto get_lead = [batch](const PairCounts& counts) {
      return static_cast<double>(counts.winner[batch]) - static_cast<double>(counts.rival[batch]);
    };
    leads.add_sample(get_lead(faulty));
    changes.add_sample(get_lead(faulty) - get_lead(fault_free));
    winner_total += static_cast<double>(faulty.winner[batch]);
  }
  // The fault-free run is a control variate: it cancels the noise that both runs share.
  const SumEstimate direct = estimate_sum(leads);
  const SumEstimate change = estimate_sum(changes);
  const SumEstimate paired{expected.mean * sample_count_ + change.value,
                           std::pow(expected.std_error * sample_count_, 2) + change.variance};
  const SumEstimate lead = paired.variance < direct.variance ? paired : direct;
  if (lead.value < -harmful_threshold_ * std::sqrt(lead.variance)) return FaultEffect::kHarmful;
  if (lead.value > harmless_threshold_ * std::sqrt(lead.variance)) return FaultEffect::kHarmless;

  // A winner stuck low, or a rival stuck high, may give a tie that no run length would break.
  const bool is_saturated = winner_total == 0 || winner_total - direct.value == sample_count_;
  const bool is_beaten = direct.value < 0 || !expected.wins_ties;
  const bool has_dropped = change.value < -harmful_threshold_ * std::sqrt(change.variance);
  return is_saturated && is_beaten && has_dropped ? FaultEffect::kHarmful : FaultEffect::kUndecided;
}

}  // namespace pulsesim::neuron
