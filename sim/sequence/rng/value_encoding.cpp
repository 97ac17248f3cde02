#include "sim/sequence/rng/value_encoding.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <ranges>
#include <set>

#include "sim/support/random.h"
#include "sim/support/statistics.h"

namespace pulsesim::rng {
namespace {

constexpr int kMaxWidth = 32;

/// The values origin, origin + step and so on, or with `step` 0 every value from origin to end.
struct ValueGrid {
  double origin = 0;
  double end = 1;
  double step = 0;
  bool is_rounded = false;  ///< the first and last value have half the others' probability
};

/// Whether `count` uniform values would plausibly cover only this fraction of their range.
bool is_plausible_coverage(double fraction, std::size_t count) {
  return std::pow(fraction, static_cast<double>(count)) > 1e-4;
}

Stream encode_bits(std::string name, std::span<const double> values, double origin, double step,
                   int width) {
  Stream stream(std::move(name));
  for (const double value : values) {
    stream.append(static_cast<std::uint32_t>((value - origin) / step), width);
  }
  return stream;
}

/// Dither spreads each grid value evenly over its share of the 4,096 numbers. It is a hash of the
/// last 64 values, so that a periodic sequence stays periodic and a copy stays a copy.
Stream encode_positions(std::string name, std::span<const double> values, const ValueGrid& grid) {
  Stream stream(std::move(name));
  const double last_level = grid.step > 0 ? std::round((grid.end - grid.origin) / grid.step) : 0;
  std::uint64_t history = 0;
  for (const double value : values) {
    double position = (value - grid.origin) / (grid.end - grid.origin);
    if (grid.step > 0) {
      const double level = std::round((value - grid.origin) / grid.step);
      history = (history << 1) + SplitMix(std::bit_cast<std::uint64_t>(level))();
      const double dither = SplitMix(history).next_uniform();
      // After rounding, the two end cells are folded in half.
      position = grid.is_rounded ? 1 - std::abs(1 - std::abs(level + dither - 0.5) / last_level)
                                 : (level + dither) / (last_level + 1);
    }
    stream.append(std::clamp(static_cast<int>(position * kNumberRange), 0, kNumberRange - 1),
                  kNumberBits);
  }
  return stream;
}

EncodedValues encode_integers(std::string name, std::span<const double> values, double minimum,
                              double maximum) {
  const int width = std::ilogb(std::max(maximum, 1.0)) + 1;
  const bool fits_width = minimum >= 0 && width <= kMaxWidth;
  if (fits_width &&
      (minimum == maximum ||
       is_plausible_coverage((maximum - minimum + 1) / std::ldexp(1, width), values.size()))) {
    return {encode_bits(std::move(name), values, 0, 1, width), ""};
  }

  std::uint64_t divisor = 0;
  for (const double value : values) {
    if (maximum - minimum > 0x1p53 || divisor == 1) break;
    divisor = std::gcd(divisor, static_cast<std::uint64_t>(value - minimum));
  }
  const double step = std::max(static_cast<double>(divisor), 1.0);
  // A step that is a power of two is taken for a defect, and not for the range.
  if (step > 1 && std::has_single_bit(divisor) && step < maximum - minimum && fits_width) {
    return {encode_bits(std::move(name), values, 0, 1, width),
            fmt::format("all values are {} modulo {}, so the low bits never change",
                        std::fmod(minimum, step), step)};
  }
  const double level_count = (maximum - minimum) / step + 1;
  const int level_bits = std::ilogb(level_count);
  std::string note = fmt::format("tested as uniform over the integers from {} to {}{}", minimum,
                                 maximum, step > 1 ? fmt::format(", in steps of {}", step) : "");
  if (level_count == std::ldexp(1, level_bits) && level_bits >= 1 && level_bits <= kMaxWidth) {
    return {encode_bits(std::move(name), values, minimum, step, level_bits), note};
  }
  return {encode_positions(std::move(name), values, {minimum, maximum, step}), note};
}

/// The resolution of fractions that were printed with few digits or drawn from few values, or 0 if
/// it is too fine to affect a 12-bit number.
double find_grid_step(std::span<const double> values, double minimum, double maximum) {
  constexpr double kMaxStepCount = 2e5;
  std::set<double> distinct;
  for (std::size_t index = 0; index < values.size() && distinct.size() <= kNumberRange; ++index) {
    distinct.insert(values[index]);
  }
  if (distinct.size() < 2) return 0;
  const auto gaps =
      distinct | std::views::pairwise_transform([](double a, double b) { return b - a; });
  const double min_gap = std::ranges::min(gaps);
  RunningStatistics single_steps;  // averaged, since the printed digits may be rounded
  for (const double gap : gaps) {
    if (gap < 1.5 * min_gap) single_steps.add_sample(gap);
  }
  const double step_count = std::round((maximum - minimum) / single_steps.get_mean());
  const double step = (maximum - minimum) / step_count;
  const auto is_on_grid = [&](double value) {
    return std::abs(std::remainder((value - minimum) / step, 1)) <= 0.1;
  };
  return step_count <= kMaxStepCount && std::ranges::all_of(values, is_on_grid) ? step : 0;
}

EncodedValues encode_reals(std::string name, std::span<const double> values, double minimum,
                           double maximum) {
  ValueGrid grid{minimum, maximum, find_grid_step(values, minimum, maximum)};
  std::string note = fmt::format("tested as uniform from {} to {}", minimum, maximum);
  if (minimum >= 0 && maximum <= 1) {
    // Fractions must fill all of 0 to 1, but either end may be excluded.
    if (grid.step == 0) {
      grid = {0, 1};
    } else {
      if (minimum > 1.1 * grid.step)
        grid.origin -= std::floor(minimum / grid.step + 0.1) * grid.step;
      grid.end += std::max(0.0, std::floor((1 - maximum) / grid.step - 0.1)) * grid.step;
    }
    note = is_plausible_coverage(std::min(maximum - minimum + 2 * grid.step, 1.0), values.size())
               ? ""
               : fmt::format("tested as uniform from 0 to 1, but spans only {} to {}", minimum,
                             maximum);
  }
  if (grid.step > 0) {
    // The likelier of two Poisson models: the ends expect one cell's count between them, or two.
    const double cell_count =
        static_cast<double>(values.size()) * grid.step / (grid.end - grid.origin);
    const auto end_count = std::ranges::count_if(
        values, [&](double value) { return value == grid.origin || value == grid.end; });
    const bool is_half_open = minimum >= 0 && maximum < 1;
    grid.is_rounded = !is_half_open && static_cast<double>(end_count) < 1.44 * cell_count;
  }
  return {encode_positions(std::move(name), values, grid), note};
}

}  // namespace

EncodedValues encode_values(std::string name, std::span<const double> values,
                            std::optional<int> width, const ValueErrorFactory& make_error) {
  if (values.empty()) return {Stream(std::move(name)), ""};
  const auto [minimum, maximum] = std::ranges::minmax(values);
  const auto find_index = [&](auto predicate) {
    return static_cast<std::size_t>(std::ranges::find_if(values, predicate) - values.begin());
  };
  if (!std::isfinite(maximum - minimum)) {
    throw make_error(find_index([&](double value) { return value == maximum; }),
                     "the range of the values is too wide");
  }
  if (std::ranges::all_of(values, [](double value) { return value == std::floor(value); })) {
    if (!width) return encode_integers(std::move(name), values, minimum, maximum);
    const double limit = std::ldexp(1, *width) - 1;
    const std::size_t index = find_index([&](double value) { return value < 0 || value > limit; });
    if (index == values.size()) return {encode_bits(std::move(name), values, 0, 1, *width), ""};
    throw make_error(index, fmt::format("a number of {} bits is from 0 to {}", *width, limit));
  }

  const auto is_outlier = [](double value) { return value < 0 || value > 1; };
  const auto outlier_count = static_cast<std::size_t>(std::ranges::count_if(values, is_outlier));
  if (outlier_count > 0 && (minimum == maximum || outlier_count <= 1 + values.size() / 200)) {
    throw make_error(find_index(is_outlier), "among fractions, every value must be from 0 to 1");
  }
  return encode_reals(std::move(name), values, minimum, maximum);
}

}  // namespace pulsesim::rng
