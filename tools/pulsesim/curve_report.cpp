#include "tools/pulsesim/curve_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/support/plot/plot.h"
#include "sim/support/text.h"

namespace pulsesim::cli {

std::string format_curve_table(const neuron::curve::SweepTarget& target,
                               const neuron::curve::Curve& curve) {
  std::string text =
      fmt::format("{}; {} samples a point\nx: {}; p: {}\n\n{:>9}{:>10}{:>9}{:>10}{:>12}\n",
                  target.title, format_grouped(curve.samples), target.x_label, target.y_label, "x",
                  "p", "+-", "ideal", "difference");
  for (const neuron::curve::Point& point : curve.points) {
    text += fmt::format("{:9.4f}{:10.4f}{:9.4f}{:10.4f}{:+12.4f}\n", point.x, point.p, point.error,
                        point.ideal + 0.0, point.p - point.ideal);
  }
  text += fmt::format("\ndifference: {:.4f} at worst, {:.4f} RMS\n\nstream length   RMS error\n",
                      curve.compute_worst_error(), curve.compute_rms_error());
  for (const neuron::curve::LengthError& length : curve.lengths) {
    text += fmt::format("{:>13}{:12.4f}\n", format_grouped(length.samples), length.rms);
  }
  return text;
}

std::string plot_curve(const neuron::curve::SweepTarget& target,
                       const neuron::curve::Curve& curve) {
  constexpr int kSteps = 256;
  plot::Series ideal{"ideal", plot::Style::kDashed};
  for (int k = 0; k <= kSteps; ++k) {
    const double x = target.view_low + (target.view_high - target.view_low) * k / kSteps;
    ideal.points.push_back({x, target.ideal(x)});
  }
  plot::Series measured{"RTL, with two standard errors", plot::Style::kPoints};
  for (const neuron::curve::Point& point : curve.points) {
    if (point.x < target.view_low - 1e-9 || point.x > target.view_high + 1e-9) continue;
    measured.points.push_back({point.x, point.p, 2 * point.error});
  }

  plot::Axis y{target.y_label};
  const auto is_density = [](const neuron::curve::Point& point) {
    return point.p >= 0 && point.p <= 1;
  };
  if (std::ranges::all_of(curve.points, is_density)) y = {y.label, false, 0, 1};

  plot::Series law{"1 / sqrt(length), fitted", plot::Style::kDashed};
  plot::Series errors{"RTL", plot::Style::kLineAndPoints};
  double fit = 1;  // the geometric mean of rms x sqrt(length)
  for (const neuron::curve::LengthError& length : curve.lengths) {
    fit *= std::pow(length.rms * std::sqrt(length.samples), 1.0 / curve.lengths.size());
  }
  for (const neuron::curve::LengthError& length : curve.lengths) {
    const auto samples = static_cast<double>(length.samples);
    law.points.push_back({samples, fit / std::sqrt(samples)});
    errors.points.push_back({samples, length.rms});
  }
  return plot::render_svg({{target.title, {target.x_label}, y, {ideal, measured}},
                           {"Error against stream length",
                            {"samples", true},
                            {"RMS difference from the ideal", true},
                            {law, errors}}});
}

}  // namespace pulsesim::cli
