// The learning rule of the self-organising RBF network (SORBFN): section 2.5 of the RBF thesis,
// with the width update of its Addendum. Only the winning node learns.
#pragma once

#include <algorithm>
#include <numbers>

#include "sim/learning/rbf/points.h"

namespace pulsesim::learning {

enum class WinnerRule {
  kOutput,   ///< the least squared distance over width, as in the thesis
  kDistance  ///< the least squared distance
};

/// In many dimensions, kOutput lets one node stay wide and win most rows.
[[nodiscard]] constexpr WinnerRule choose_winner_rule(std::size_t input_count) {
  return input_count <= 3 ? WinnerRule::kOutput : WinnerRule::kDistance;
}

class SorbfnNode {
 public:
  /// The initial width gives an output of 1/2 across the diagonal of the unit cube.
  explicit SorbfnNode(std::size_t input_count) : width_(input_count / std::numbers::ln2) {}

  [[nodiscard]] double get_width() const { return width_; }

  /// The fraction of the way to the sample that the center moves on the next win.
  [[nodiscard]] double get_learning_rate() const { return 1 / (get_history_weight() + 1); }

  /// `squared_distance` is from the sample to the center after it has moved.
  void record_win(double squared_distance) {
    const double weight = get_history_weight();
    width_ = std::max(weight * width_ / (weight + 1) + squared_distance / weight,
                      neuron::DistanceSettings::kMinWidth);
    ++sample_count_;
  }

 private:
  static constexpr double kBeta = 0.5;

  [[nodiscard]] double get_history_weight() const { return kBeta * sample_count_; }

  double width_;
  std::size_t sample_count_ = 1;
};

}  // namespace pulsesim::learning
