#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "sim/support/plot/plot.h"
#include "tools/pulsesim/stimulus_options.h"
#include "tools/pulsesim/sweep_report.h"

namespace pulsesim::cli {
namespace {

/// The points as curves: x is one input, and the other inputs that vary select the curve.
struct SweepCurves {
  std::string x_label = "point";
  std::vector<double> xs;                                    ///< by point
  std::map<std::string, std::vector<std::size_t>> by_label;  ///< points, in the order of x
  bool is_scatter = false;                                   ///< there were too many curves
};

SweepCurves group_sweep_points(const sweep::Stimulus& stimulus) {
  constexpr std::size_t kMaxCurveCount = 10;
  const auto points = std::views::iota(0UZ, stimulus.point_count);
  std::vector<std::pair<std::size_t, std::size_t>> varying;  // an input and its count of levels
  for (std::size_t input = 0; input < stimulus.inputs.size(); ++input) {
    std::set<sweep::Level> levels;
    for (const std::size_t point : points) levels.insert(stimulus.get_level(point, input));
    if (levels.size() > 1) varying.emplace_back(input, levels.size());
  }
  std::ranges::stable_sort(varying, std::greater{}, [](const auto& pair) { return pair.second; });

  SweepCurves curves;
  if (!varying.empty()) curves.x_label = stimulus.inputs[varying[0].first].port;
  for (const std::size_t point : points) {
    curves.xs.push_back(varying.empty() ? point : stimulus.get_level(point, varying[0].first));
    std::string label;
    for (const std::size_t input : varying | std::views::keys | std::views::drop(1)) {
      label += fmt::format("{}{} = {}", label.empty() ? "" : ", ", stimulus.inputs[input].port,
                           format_level(stimulus.get_level(point, input)));
    }
    curves.by_label[label].push_back(point);
  }
  curves.is_scatter = curves.by_label.size() > kMaxCurveCount;
  if (curves.is_scatter) curves.by_label = {{"", {std::from_range, points}}};
  for (std::vector<std::size_t>& curve : curves.by_label | std::views::values) {
    std::ranges::stable_sort(curve, {}, [&](std::size_t point) { return curves.xs[point]; });
  }
  return curves;
}

plot::Panel make_output_panel(const SweepReport& report, const SweepCurves& curves,
                              std::size_t output) {
  const std::string& name = report.result.outputs[output];
  const auto expected = report.settings.expected_means.find(name);
  const bool has_expected = expected != report.settings.expected_means.end() && !curves.is_scatter;
  plot::Panel panel{report.design.spec.top + ": " + name,
                    {curves.x_label},
                    {"mean of " + name + ", with two standard errors"}};
  for (std::size_t color = 0; const auto& [label, points] : curves.by_label) {
    const bool has_line = !has_expected && !curves.is_scatter;
    plot::Series measured{label.empty() && has_expected ? "measured" : label,
                          has_line ? plot::Style::kLineAndPoints : plot::Style::kPoints,
                          {},
                          color};
    plot::Series ideal{color == 0 ? "expected" : "", plot::Style::kDashed, {}, color};
    ++color;
    for (const std::size_t point : points) {
      const sweep::Estimate& estimate = report.result.get_estimate(point, output);
      measured.points.push_back(
          {curves.xs[point], estimate.mean, 2 * estimate.std_error.value_or(0)});
      if (has_expected) ideal.points.push_back({curves.xs[point], expected->second[point]});
    }
    if (has_expected) panel.series.push_back(std::move(ideal));
    panel.series.push_back(std::move(measured));
  }
  return panel;
}

}  // namespace

std::string render_sweep_plot(const SweepReport& report) {
  constexpr std::size_t kMaxOutputPanelCount = 4;
  const sweep::SweepResult& result = report.result;
  const SweepCurves curves = group_sweep_points(report.stimulus);
  std::vector<plot::Panel> panels;
  for (const auto& [output, name] : std::views::enumerate(result.outputs)) {
    if (panels.size() < kMaxOutputPanelCount &&
        (result.errors.empty() || result.errors.contains(name))) {
      panels.push_back(make_output_panel(report, curves, output));
    }
  }
  plot::Panel errors{"Error against stream length", {"cycles", true}, {"RMS error", true}};
  for (const auto& [name, error] : result.errors) {
    errors.series.push_back({name, plot::Style::kLineAndPoints});
    for (const auto& [cycle_count, rms_error] : error.lengths) {
      errors.series.back().points.push_back({static_cast<double>(cycle_count), rms_error});
    }
  }
  if (!errors.series.empty()) panels.push_back(std::move(errors));
  return plot::render_svg(panels);
}

}  // namespace pulsesim::cli
