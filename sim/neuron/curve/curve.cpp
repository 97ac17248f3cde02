#include "sim/neuron/curve/curve.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace pulsesim::neuron::curve {

double Curve::compute_worst_error() const {
  double worst = 0;
  for (const Point& point : points) worst = std::max(worst, std::abs(point.p - point.ideal));
  return worst;
}

double Curve::compute_rms_error() const {
  double square_sum = 0;
  for (const Point& point : points) square_sum += std::pow(point.p - point.ideal, 2);
  return std::sqrt(square_sum / static_cast<double>(points.size()));
}

Curve measure_curve(const SweepTarget& target, std::uint64_t sample_count, std::uint64_t seed,
                    int length_count) {
  const std::uint64_t max_length = (sample_count + kRunCount - 1) / kRunCount;
  Curve curve{max_length * kRunCount, {}, {}};
  for (const double x : target.xs) curve.points.push_back({x, 0, 0, target.ideal(x)});

  SplitMix seeds(seed);
  for (std::uint64_t length = max_length; length > 0 && length_count-- > 0; length /= 4) {
    const std::vector<Measurement> measurements = target.run(length, seeds);
    double square_sum = 0;
    for (const auto& [point, measured] : std::views::zip(curve.points, measurements)) {
      square_sum += std::pow(measured.mean - point.ideal, 2) +
                    std::pow(measured.std_error, 2) * (kRunCount - 1);
      if (length == max_length) point = {point.x, measured.mean, measured.std_error, point.ideal};
    }
    curve.lengths.insert(
        curve.lengths.begin(),
        {length, std::sqrt(square_sum / static_cast<double>(curve.points.size()))});
  }
  return curve;
}

}  // namespace pulsesim::neuron::curve
