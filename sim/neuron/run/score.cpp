#include "sim/neuron/run/score.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/neuron/run/std_error.h"
#include "sim/support/plot/plot.h"
#include "sim/support/text.h"

namespace pulsesim::neuron {
namespace {

std::uint64_t count_correct(const Winners& winners, const Labels& labels) {
  std::uint64_t correct_count = 0;
  for (std::size_t p = 0; p < winners.size(); ++p)
    correct_count += winners[p] == labels.of_pattern[p] ? 1 : 0;
  return correct_count;
}

plot::Point make_accuracy_point(const Score& score) {
  return {static_cast<double>(score.run.latency_clocks), 100 * score.accuracy,
          100 * score.accuracy_std_error.value_or(0)};
}

}  // namespace

Score score(const Network& network, const RunResult& result, const Labels& labels) {
  Score score;
  score.run = result;
  score.confusion.assign(labels.classes.size(), std::vector<std::size_t>(network.outputs.size()));
  for (std::size_t p = 0; p < result.patterns(); ++p) {
    const std::size_t label = labels.of_pattern[p];
    for (std::size_t r = 0; r < result.repeats && label != Labels::kUnlabeled; ++r) {
      const std::size_t winner =
          result.repeats > 1 ? result.replica_winners[r][p] : result.winner(network, p);
      ++score.confusion[label][winner];
      ++score.labeled_count;
      if (winner == label) ++score.right;
    }
  }
  score.accuracy = static_cast<double>(score.right) / static_cast<double>(score.labeled_count);
  if (result.replica_winners.empty()) return score;

  std::vector<std::uint64_t> correct_counts;
  correct_counts.reserve(result.replica_winners.size());
  for (const Winners& winners : result.replica_winners)
    correct_counts.push_back(count_correct(winners, labels));
  const double deviation = result.repeats > 1 ? compute_sample_deviation(correct_counts)
                                              : estimate_deviation(correct_counts);
  score.accuracy_std_error = deviation * std::sqrt(result.repeats) / score.labeled_count;
  return score;
}

Score measure_accuracy(const Network& network, const Patterns& patterns, const Labels& labels,
                       RunSettings settings) {
  settings.winner_spread = settings.outputs_only = true;
  return score(network, simulate(network, patterns, settings), labels);
}

std::string plot_accuracy(const Network& network, const Patterns& patterns, const Labels& labels,
                          RunSettings settings, const Score& full_score) {
  settings.outputs_only = true;
  settings.std_errors = settings.winner_spread = false;
  plot::Series series{"", plot::Style::kLineAndPoints, {make_accuracy_point(full_score)}};
  while ((settings.samples /= 2) > 0) {
    series.points.push_back(
        make_accuracy_point(score(network, simulate(network, patterns, settings), labels)));
  }
  std::ranges::reverse(series.points);
  const plot::Axis latency{fmt::format("latency in clocks, including {} of warm-up",
                                       format_grouped(full_score.run.warmup_clocks)),
                           full_score.run.latency_clocks > 10 * full_score.run.warmup_clocks};
  return plot::render_svg({{"Accuracy on the RTL", latency, {"accuracy (%)"}, {series}}});
}

}  // namespace pulsesim::neuron
