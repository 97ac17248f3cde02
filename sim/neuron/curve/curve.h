// Measures a transfer curve from independent runs, whose spread gives error bars that hold even
// where neighbouring samples are correlated.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "sim/support/random.h"

namespace pulsesim::neuron::curve {

constexpr std::uint64_t kRunCount = 16;

/// The mean of kRunCount runs at one x, and its standard error.
struct Measurement {
  double mean = 0;
  double std_error = 0;
};

/// A chip or a block, ready to be measured.
struct SweepTarget {
  std::string title;
  std::string x_label;
  std::string y_label;
  std::vector<double> xs;
  double view_low = 0;  ///< the range of x to plot
  double view_high = 1;
  std::uint64_t default_sample_count = 0;
  std::function<double(double x)> ideal;
  /// Makes kRunCount runs of `sample_count` samples at each x.
  std::function<std::vector<Measurement>(std::uint64_t sample_count, SplitMix& seeds)> run;
};

struct Point {
  double x = 0;
  double p = 0;
  double error = 0;  ///< the standard error of p
  double ideal = 0;
};

/// The RMS difference between one run and the ideal, over every run and x.
struct LengthError {
  std::uint64_t samples = 0;
  double rms = 0;
};

struct Curve {
  std::uint64_t samples = 0;  ///< for each point
  std::vector<Point> points;
  std::vector<LengthError> lengths;  ///< ascending

  [[nodiscard]] double compute_worst_error() const;
  [[nodiscard]] double compute_rms_error() const;
};

/// Divides `sample_count`, rounded up, among kRunCount runs. Up to `length_count` - 1 more sets of
/// runs follow, each a quarter as long as the last.
[[nodiscard]] Curve measure_curve(const SweepTarget& target, std::uint64_t sample_count,
                                  std::uint64_t seed, int length_count = 5);

}  // namespace pulsesim::neuron::curve
