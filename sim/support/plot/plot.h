// Plots as SVG.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace pulsesim::plot {

struct Axis {
  std::string label;
  bool log = false;
  std::optional<double> low{};  ///< default: a round number that encloses the data
  std::optional<double> high{};
};

/// A point that is not finite, or not above zero on a log axis, is skipped.
struct Point {
  double x = 0;
  double y = 0;
  double error = 0;  ///< draws a bar from y - error to y + error
};

enum class Style { kLine, kDashed, kPoints, kLineAndPoints };

struct Series {
  std::string name;  ///< empty keeps it out of the legend
  Style style = Style::kLine;
  std::vector<Point> points{};
  std::optional<std::size_t> colour{};  ///< in a palette of ten; default: its index in the panel
};

/// Equal cells that cover a rectangle, in pale shades of the series' palette.
struct Cells {
  double x_low = 0;
  double x_high = 1;
  double y_low = 0;
  double y_high = 1;
  std::size_t columns = 0;
  std::vector<std::size_t> colours{};  ///< row by row, from the lowest y
};

struct Panel {
  std::string title;
  Axis x{};
  Axis y{};
  std::vector<Series> series{};
  Cells cells{};
};

/// A whole SVG file with the panels side by side. Any text is safe to pass.
std::string render_svg(const std::vector<Panel>& panels);

}  // namespace pulsesim::plot
