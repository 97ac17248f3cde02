#include "sim/support/plot/scale.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/support/text.h"

namespace pulsesim::plot {
namespace {

constexpr double kRoundingSlack = 1e-9;

/// The least of 1, 2 or 5 times a power of ten that cuts the span into six steps at most.
double choose_tick_step(double span) {
  const double power = std::pow(10, std::floor(std::log10(span / 6)));
  for (const double factor : {1, 2, 5}) {
    if (span / (factor * power) <= 6 + kRoundingSlack) return factor * power;
  }
  return 10 * power;
}

std::string format_tick_label(double value) {
  if (value >= 1000 && value < 1e7 && value == std::round(value)) {
    return format_grouped(static_cast<std::uint64_t>(value));
  }
  return fmt::format("{:g}", value + 0.0);  // never "-0"
}

}  // namespace

Scale::Scale(const Axis& axis, const std::vector<double>& values) : log_(axis.log) {
  const auto transform = [this](double value) { return log_ ? std::log10(value) : value; };
  std::vector<double> shown;
  for (const double value : values) {
    if (can_show(value)) shown.push_back(transform(value));
  }
  if (!shown.empty()) {
    low_ = *std::ranges::min_element(shown);
    high_ = *std::ranges::max_element(shown);
  }
  const bool fixed_low = axis.low && can_show(*axis.low);
  const bool fixed_high = axis.high && can_show(*axis.high);
  if (fixed_low) low_ = transform(axis.low.value_or(0));
  if (fixed_high) high_ = transform(axis.high.value_or(0));
  const double size = std::max(1.0, std::abs(low_));
  if (high_ - low_ < kRoundingSlack * size) {
    high_ = low_ + size / 2;
    if (!fixed_low) low_ -= size / 2;
  }
  step_ = choose_tick_step(high_ - low_);
  if (log_) step_ = std::max(step_, 1.0);
  const double granularity = log_ ? 1 : step_;
  if (!fixed_low) low_ = std::floor(low_ / granularity + kRoundingSlack) * granularity;
  if (!fixed_high) high_ = std::ceil(high_ / granularity - kRoundingSlack) * granularity;
}

bool Scale::can_show(double value) const { return std::isfinite(value) && (!log_ || value > 0); }

double Scale::fraction(double value) const {
  return ((log_ ? std::log10(value) : value) - low_) / (high_ - low_);
}

std::vector<Tick> Scale::ticks() const {
  std::vector<Tick> ticks;
  const auto add = [&](double value, bool labelled) {
    if (std::abs(fraction(value) - 0.5) > 0.5 + kRoundingSlack) return;
    ticks.push_back({value, labelled ? format_tick_label(value) : ""});
  };
  for (auto k = std::llround(std::floor(low_ / step_)); k <= std::llround(high_ / step_); ++k) {
    const double position = static_cast<double>(k) * step_;
    const double value = log_ ? std::pow(10, position) : position;
    add(value, true);
    if (!log_ || step_ > 1) continue;
    for (const double factor : {2, 5}) add(factor * value, high_ - low_ <= 2);
  }
  return ticks;
}

}  // namespace pulsesim::plot
