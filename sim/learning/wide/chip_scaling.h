// Fixed-point scaling of one "plus" chip: its weights, gain and table for a real weighted sum.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "sim/neuron/chip/neuron.h"

namespace pulsesim::learning {

struct Term {
  std::size_t source = 0;
  double weight = 0;
};

/// z = bias + the sum of weight * x, where x is a source's bipolar value: 2 x density - 1.
struct WeightedSum {
  std::vector<Term> terms{};
  double bias = 0;
};

struct Interval {
  double low = 0;
  double high = 0;

  [[nodiscard]] double get_center() const { return (low + high) / 2; }
  [[nodiscard]] double get_radius() const { return (high - low) / 2; }
};

/// The largest weight or bias of a chip whose v is z, which takes the highest gain.
constexpr double kMaxFullScale = 8.0 * neuron::Activation::kMaxGain / neuron::Activation::kUnitGain;

/// How z maps to a chip's registers: z = full_scale * (the chip's mean sum) + offset.
struct ChipScaling {
  double full_scale = 1;  ///< the real weight whose stream is always high
  double offset = 0;      ///< the part of the bias that the table absorbs
  int gain = neuron::Activation::kUnitGain;

  /// The distance in z between two table points.
  [[nodiscard]] double get_point_spacing() const;

  /// The z at a table point, from 0 to Activation::kPoints - 1.
  [[nodiscard]] double get_point_position(int point) const;
};

[[nodiscard]] double find_max_weight(const WeightedSum& sum);

/// The scaling at which v is z, with the lowest gain that holds weights up to `max_weight`.
[[nodiscard]] ChipScaling make_unit_scaling(double max_weight);

/// The least noisy scaling whose table covers `domain`, with a point exactly at `knot`.
[[nodiscard]] ChipScaling fit_scaling(const WeightedSum& sum, Interval domain,
                                      std::optional<double> knot = {});

/// Samples a function from z to a bipolar value, which is clamped to [-1, 1].
[[nodiscard]] neuron::Activation::Table sample_table(const ChipScaling& scaling,
                                                     const std::function<double(double)>& function);

/// A chip without name, window or table. `sum` has at most kFanIn terms.
[[nodiscard]] neuron::Neuron quantize_sum(const WeightedSum& sum, const ChipScaling& scaling);

}  // namespace pulsesim::learning
