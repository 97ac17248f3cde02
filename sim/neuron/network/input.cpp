#include "sim/neuron/network/input.h"

#include <algorithm>

namespace pulsesim::neuron {
namespace {

/// Linear interpolation from the member `from` to the member `to`, constant beyond the ends.
double interpolate(const std::vector<Breakpoint>& points, double x, double Breakpoint::* from,
                   double Breakpoint::* to) {
  const auto right = std::ranges::lower_bound(points, x, {}, from);
  if (right == points.begin()) return points.front().*to;
  if (right == points.end()) return points.back().*to;
  const Breakpoint& left = right[-1];
  return left.*to + ((*right).*to - left.*to) * ((x - left.*from) / ((*right).*from - left.*from));
}

}  // namespace

double Input::to_density(double value) const {
  if (preprocessing.breakpoints.empty()) return std::clamp((value - low) / (high - low), 0.0, 1.0);
  return interpolate(preprocessing.breakpoints, value, &Breakpoint::value, &Breakpoint::density);
}

double Input::to_value(double density) const {
  if (preprocessing.breakpoints.empty()) return low + (high - low) * density;
  return interpolate(preprocessing.breakpoints, density, &Breakpoint::density, &Breakpoint::value);
}

}  // namespace pulsesim::neuron
