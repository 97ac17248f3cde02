#include "sim/neuron/faults/expected_winners.h"

#include <algorithm>

#include "sim/neuron/run/simulate.h"
#include "sim/support/random.h"
#include "sim/support/statistics.h"

namespace pulsesim::neuron {

std::vector<ExpectedWinner> find_expected_winners(const Network& network, const Patterns& patterns,
                                                  std::uint64_t sample_count, std::uint64_t seed,
                                                  double false_alarm_rate) {
  constexpr std::size_t kSeedCount = 16;
  constexpr double kChipClockBudget = 1e9;  // for each seed; a run is lengthened up to this
  const double chip_clocks = static_cast<double>(patterns.count * network.neurons.size()) *
                             static_cast<double>(sample_count) *
                             get_descriptor(network.chip).sample_clocks;
  const auto factor =
      static_cast<std::uint64_t>(std::clamp(kChipClockBudget / chip_clocks, 1.0, 16.0));

  RunSettings settings;
  settings.samples = sample_count * factor;
  settings.outputs_only = true;
  std::vector<RunResult> runs;
  for (SplitMix seeds(~seed); runs.size() < kSeedCount;) {
    settings.seed = seeds();
    runs.push_back(simulate(network, patterns, settings));
  }

  const double threshold = compute_student_t_quantile(1 - false_alarm_rate, kSeedCount - 1);
  const double resolution = 1 / static_cast<double>(kSeedCount * settings.samples);
  std::vector<ExpectedWinner> winners;
  for (std::size_t pattern = 0; pattern < patterns.count; ++pattern) {
    const auto count_pulses = [&](std::size_t neuron) {
      std::uint64_t total = 0;
      for (const RunResult& run : runs) total += run.ones(pattern, neuron);
      return total;
    };
    const auto best = std::ranges::max_element(network.outputs, {}, count_pulses);
    ExpectedWinner& winner = winners.emplace_back(*best);
    for (auto rival = network.outputs.begin(); rival != network.outputs.end(); ++rival) {
      if (rival == best) continue;
      RunningStatistics leads;
      for (const RunResult& run : runs)
        leads.add_sample(run.density(pattern, *best) - run.density(pattern, *rival));
      const ExpectedLead lead{leads.get_mean(),
                              std::max(leads.get_standard_error().value_or(0), resolution),
                              best < rival};
      if (lead.mean > threshold * lead.std_error) winner.rivals.push_back({*rival, lead});
      winner.min_lead = std::min(winner.min_lead, lead.mean);
    }
  }
  return winners;
}

}  // namespace pulsesim::neuron
