#include "sim/learning/data/numeric_scaling.h"

#include <algorithm>
#include <cmath>

namespace pulsesim::learning {
namespace {

using neuron::Breakpoint;

/// Each distinct value with its mid-rank, rescaled to run from 0 to 1. The mode's weight is capped,
/// so that a column of mostly zeros is judged by its other values.
std::vector<Breakpoint> compute_ranks(std::span<const double> sorted_values) {
  std::vector<Breakpoint> ranks;
  std::vector<double> weights;
  for (const double value : sorted_values) {
    if (ranks.empty() || value != ranks.back().value) {
      ranks.push_back({value, 0});
      weights.push_back(0);
    }
    ++weights.back();
  }
  double& mode_weight = *std::ranges::max_element(weights);
  mode_weight = std::min(mode_weight, (sorted_values.size() - mode_weight) / 3);
  for (std::size_t k = 1; k < ranks.size(); ++k) {
    ranks[k].density = ranks[k - 1].density + (weights[k - 1] + weights[k]) / 2;
  }
  const double total = ranks.back().density;
  for (Breakpoint& rank : ranks) rank.density = std::round(rank.density / total * 1e4) / 1e4;
  ranks.back().density = 1;
  return ranks;
}

const Breakpoint& find_quantile(const std::vector<Breakpoint>& ranks, double probability) {
  return *std::ranges::lower_bound(ranks, probability, {}, &Breakpoint::density);
}

}  // namespace

NumericScaling choose_scaling(std::span<const double> sorted_values) {
  constexpr double kResolvableStep = 1.0 / 32;  // of the range
  constexpr double kTailProbability = 0.03;
  constexpr double kMinBodyFraction = 0.55;     // of the range; a normal sample has about 0.6
  constexpr double kMinQuartileFraction = 0.2;  // of the body; a normal sample has 0.36
  constexpr int kQuantileCount = 32;

  const std::vector<Breakpoint> ranks = compute_ranks(sorted_values);
  const double min_value = ranks.front().value;
  const double max_value = ranks.back().value;
  const auto is_unresolvable = [&](const Breakpoint& a, const Breakpoint& b) {
    return b.value - a.value < kResolvableStep * (max_value - min_value);
  };
  if (std::ranges::adjacent_find(ranks, is_unresolvable) == ranks.end()) return {};

  const double body_low = find_quantile(ranks, kTailProbability).value;
  const double body_high = find_quantile(ranks, 1 - kTailProbability).value;
  const double quartile_range = find_quantile(ranks, 0.75).value - find_quantile(ranks, 0.25).value;
  NumericScaling scaling{ScalingKind::kQuantile, {ranks.front()}};
  const auto append = [&](const Breakpoint& point) {
    if (point.value > scaling.breakpoints.back().value) scaling.breakpoints.push_back(point);
  };
  if (quartile_range <= kMinQuartileFraction * (body_high - body_low)) {
    for (int k = 1; k < kQuantileCount; ++k) append(find_quantile(ranks, 1.0 * k / kQuantileCount));
  } else if (body_high - body_low < kMinBodyFraction * (max_value - min_value)) {
    // A tail keeps the body's slope, up to a tenth of the densities.
    const auto get_tail_density = [&](double length) {
      return std::min(0.1, std::round(0.8 * length / (body_high - body_low) * 1e4) / 1e4);
    };
    scaling.kind = ScalingKind::kCompressedTails;
    append({body_low, get_tail_density(body_low - min_value)});
    append({body_high, 1 - get_tail_density(max_value - body_high)});
  } else {
    return {};
  }
  append(ranks.back());
  return scaling;
}

}  // namespace pulsesim::learning
