// The accuracy of a classifier: how well its winners match a column of labels.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/neuron/run/labels.h"
#include "sim/neuron/run/simulate.h"

namespace pulsesim::neuron {

/// Unlabeled patterns are left out. The counts are summed over the repeats.
struct Score {
  std::vector<std::vector<std::size_t>> confusion;  ///< [true class][winning output]
  std::size_t right = 0;
  std::size_t labeled_count = 0;
  double accuracy = 0;

  /// The standard deviation of `accuracy` over seeds, or nothing if the run cannot tell. It does
  /// not include the sampling error of the patterns themselves.
  std::optional<double> accuracy_std_error;

  RunSummary run;
};

/// Score::accuracy_std_error needs a run with RunSettings::winner_spread or repeats.
[[nodiscard]] Score score(const Network& network, const RunResult& result, const Labels& labels);

/// Simulates and scores, with RunSettings::winner_spread and outputs_only.
[[nodiscard]] Score measure_accuracy(const Network& network, const Patterns& patterns,
                                     const Labels& labels, RunSettings settings);

/// An SVG plot of accuracy against latency. `full_score` is that of `settings`; each further point
/// has half the samples of the one before.
[[nodiscard]] std::string plot_accuracy(const Network& network, const Patterns& patterns,
                                        const Labels& labels, RunSettings settings,
                                        const Score& full_score);

}  // namespace pulsesim::neuron
