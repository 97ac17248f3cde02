#include "sim/learning/cluster/cluster_plot.h"

#include <cmath>
#include <numbers>

#include "sim/support/plot/plot.h"

namespace pulsesim::learning {

std::string plot_clusters(std::span<const neuron::Input> inputs, const neuron::Patterns& patterns,
                          const Clusters& clusters, const std::optional<Grid>& map) {
  constexpr std::size_t kMaxPlottedRows = 600;
  constexpr int kCircleSegments = 48;
  const std::size_t y_input = inputs.size() > 1 ? 1 : 0;
  const auto project = [&](const Point& point, double x_offset = 0, double y_offset = 0) {
    const auto scale = [&](std::size_t i, double offset) {
      return std::lerp(inputs[i].low, inputs[i].high, point[i] + offset);
    };
    return plot::Point{scale(0, x_offset), scale(y_input, y_offset)};
  };
  plot::Panel panel{map ? "Kohonen map" : "Self-organising RBF network",
                    {inputs[0].name},
                    {inputs[y_input].name}};
  const auto add_series = [&](const char* name, plot::Style style, std::size_t color) -> auto& {
    return panel.series.emplace_back(name, style, std::vector<plot::Point>{}, color).points;
  };

  auto& rows = add_series("data", plot::Style::kPoints, 7);
  for (std::size_t row = 0; row < patterns.count; row += patterns.count / kMaxPlottedRows + 1) {
    rows.push_back(project(get_point(patterns, row)));
  }
  const auto add_line = [&](std::size_t first, std::size_t stride, std::size_t count) {
    auto& line = add_series("", plot::Style::kLine, 0);
    for (std::size_t k = 0; k < count; ++k)
      line.push_back(project(clusters.centers[first + k * stride]));
  };
  if (map) {
    const auto [row_count, column_count] = *map;
    for (std::size_t row = 0; row < row_count; ++row) add_line(row * column_count, 1, column_count);
    for (std::size_t column = 0; column < column_count; ++column)
      add_line(column, column_count, row_count);
  }
  for (std::size_t node = 0; !map && node < clusters.centers.size(); ++node) {
    auto& circle = add_series("", plot::Style::kLine, 0);
    const double radius = std::sqrt(2 * clusters.widths[node]);
    for (int k = 0; k <= kCircleSegments; ++k) {
      const double angle = 2 * std::numbers::pi * k / kCircleSegments;
      circle.push_back(
          project(clusters.centers[node], radius * std::cos(angle), radius * std::sin(angle)));
    }
  }
  auto& nodes = add_series("nodes", plot::Style::kPoints, 0);
  for (const Point& center : clusters.centers) nodes.push_back(project(center));
  return plot::render_svg({panel});
}

}  // namespace pulsesim::learning
