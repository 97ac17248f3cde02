// Data sets whose best possible accuracy is known.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <functional>
#include <numbers>
#include <string>
#include <vector>

#include "sim/support/random.h"

namespace pulsesim::test {

inline double draw_normal(SplitMix& random) {
  const double radius = std::sqrt(-2 * std::log(1 - random.next_uniform()));
  return radius * std::cos(2 * std::numbers::pi * random.next_uniform());
}

/// Receives features that are standard normal numbers. It may change them, and returns the class.
using RowGenerator = std::function<int(std::vector<double>& features, SplitMix& random)>;

/// A CSV file with the columns f0, f1, ... and c.
inline std::string generate_csv(std::size_t row_count, std::size_t feature_count,
                                std::uint64_t seed, const RowGenerator& make_row) {
  SplitMix random(seed);
  std::string text;
  for (std::size_t i = 0; i < feature_count; ++i) text += fmt::format("f{},", i);
  text += "c\n";
  std::vector<double> values(feature_count);
  for (std::size_t row = 0; row < row_count; ++row) {
    for (double& value : values) value = draw_normal(random);
    const int c = make_row(values, random);
    text += fmt::format("{:.5g},{}\n", fmt::join(values, ","), c);
  }
  return text;
}

}  // namespace pulsesim::test
