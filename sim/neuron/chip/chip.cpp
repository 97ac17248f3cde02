#include "sim/neuron/chip/chip.h"

#include <algorithm>
#include <cmath>

namespace pulsesim::neuron {

std::uint16_t quantize_table_point(double density) {
  return std::clamp<long>(std::lround(density * kFullLevel), 0, kFullLevel - 1);
}

Activation::Table Activation::logistic() {
  static const Table logistic = [] {
    Table points{};
    for (int k = 0; k < kPoints; ++k) points[k] = quantize_table_point(1 / (1 + std::exp(8 - k)));
    return points;
  }();
  return logistic;
}

Activation::Table DistanceSettings::make_exponential_table() {
  Activation::Table points{};
  for (int k = 0; k < Activation::kPoints; ++k) {
    points[k] = quantize_table_point(std::exp(-k * kTableStep));
  }
  return points;
}

int center_to_weight(double density) { return quantize_table_point(density) + kMinWeight; }

}  // namespace pulsesim::neuron
