#include "sim/support/plot/plot.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "sim/support/plot/scale.h"
#include "sim/support/text.h"

namespace pulsesim::plot {
namespace {

// In pixels. A panel's own coordinates start at the top left of its frame.
constexpr double kFrameWidth = 400;
constexpr double kFrameHeight = 300;
constexpr double kLeftMargin = 76;
constexpr double kTopMargin = 40;
constexpr double kPanelWidth = kLeftMargin + kFrameWidth + 36;
constexpr double kLegendTop = kFrameHeight + 62;
constexpr double kLegendRow = 18;

constexpr std::array<const char*, 10> kPalette = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                                  "#e69f00", "#56b4e9", "#6a3d9a", "#8c564b",
                                                  "#999933", "#444444"};

const char* get_palette_colour(std::size_t index) { return kPalette[index % kPalette.size()]; }

/// XML allows neither control characters, nor broken UTF-8, nor U+FFFE and U+FFFF.
std::string escape_xml(std::string_view text) {
  const bool keep_high_bytes =
      is_utf8(text) && !text.contains("\xef\xbf\xbe") && !text.contains("\xef\xbf\xbf");
  std::string safe;
  for (const char c : escape_control_characters(text)) {
    if (c == '&' || c == '<' || c == '>') {
      safe += c == '&' ? "&amp;" : c == '<' ? "&lt;" : "&gt;";
    } else {
      safe += static_cast<unsigned char>(c) < 0x80 || keep_high_bytes ? c : '?';
    }
  }
  return safe;
}

Scale make_scale(const Panel& panel, bool vertical) {
  std::vector<double> values;
  for (const Series& series : panel.series) {
    for (const Point& p : series.points) {
      if (vertical) values.insert(values.end(), {p.y, p.y - p.error, p.y + p.error});
      if (!vertical) values.push_back(p.x);
    }
  }
  Axis axis = vertical ? panel.y : panel.x;
  if (panel.cells.columns > 0) {
    axis.low = axis.low.value_or(vertical ? panel.cells.y_low : panel.cells.x_low);
    axis.high = axis.high.value_or(vertical ? panel.cells.y_high : panel.cells.x_high);
  }
  return {axis, values};
}

class PanelDrawing {
 public:
  PanelDrawing(const Panel& panel, std::string& svg)
      : panel_(panel), x_(make_scale(panel, false)), y_(make_scale(panel, true)), svg_(svg) {}

  /// Returns the height that it took.
  double draw() {
    draw_axes();
    svg_ += "<g clip-path='url(#frame)'>\n";
    draw_cells();
    for (std::size_t s = 0; s < panel_.series.size(); ++s) draw_series(s);
    svg_ += "</g>\n";
    return draw_legend();
  }

 private:
  double map_x(double x) const { return x_.fraction(x) * kFrameWidth; }
  double map_y(double y) const { return (1 - y_.fraction(y)) * kFrameHeight; }
  const char* get_series_colour(std::size_t s) const {
    return get_palette_colour(panel_.series[s].colour.value_or(s));
  }

  void text(double x, double y, std::string_view words, const char* attributes) {
    if (words.empty()) return;
    svg_ += fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", x, y, attributes,
                        escape_xml(words));
  }

  void path(const std::string& steps, const char* colour, const char* attributes = "") {
    if (steps.empty()) return;
    svg_ += fmt::format("<path d='{}' fill='none' stroke='{}' {}/>\n", steps, colour, attributes);
  }

  /// A series' line and its dots, which are strokes of no length with round ends.
  void draw_marks(std::size_t s, const std::string& line, const std::string& dots) {
    const Style style = panel_.series[s].style;
    if (style == Style::kDashed) {
      path(line, get_series_colour(s), "stroke-width='1.5' stroke-dasharray='5 4'");
    } else if (style != Style::kPoints) {
      path(line, get_series_colour(s), "stroke-width='1.5' stroke-linejoin='round'");
    }
    if (style == Style::kPoints || style == Style::kLineAndPoints) {
      path(dots, get_series_colour(s), "stroke-width='5' stroke-linecap='round'");
    }
  }

  void draw_axes() {
    constexpr const char* kCentred = "text-anchor='middle'";
    std::string grid;
    for (const Tick& tick : x_.ticks()) {
      grid += fmt::format("M{:.1f} 0v{}", map_x(tick.value), kFrameHeight);
      text(map_x(tick.value), kFrameHeight + 17, tick.label, kCentred);
    }
    for (const Tick& tick : y_.ticks()) {
      grid += fmt::format("M0 {:.1f}h{}", map_y(tick.value), kFrameWidth);
      text(-7, map_y(tick.value) + 4, tick.label, "text-anchor='end'");
    }
    path(grid, "#e4e4e4");
    path(fmt::format("M0 0h{}v{}H0z", kFrameWidth, kFrameHeight), "#444");
    text(kFrameWidth / 2, -14, panel_.title, "text-anchor='middle' font-weight='bold'");
    text(kFrameWidth / 2, kFrameHeight + 37, panel_.x.label, kCentred);
    text(-kFrameHeight / 2, -58, panel_.y.label, "text-anchor='middle' transform='rotate(-90)'");
  }

  /// One rectangle for each run of a colour along a row.
  void draw_cells() {
    const Cells& cells = panel_.cells;
    if (cells.columns == 0) return;
    const std::size_t rows = cells.colours.size() / cells.columns;
    const auto left = [&](std::size_t column) {
      return map_x(cells.x_low + (cells.x_high - cells.x_low) * column / cells.columns);
    };
    const auto foot = [&](std::size_t row) {
      return map_y(cells.y_low + (cells.y_high - cells.y_low) * row / rows);
    };
    std::array<std::string, kPalette.size()> regions;
    for (std::size_t row = 0; row < rows; ++row) {
      const std::size_t* const colours = &cells.colours[row * cells.columns];
      for (std::size_t start = 0, end = 0; start < cells.columns; start = end) {
        while (end < cells.columns && colours[end] == colours[start]) ++end;
        regions[colours[start] % regions.size()] +=
            fmt::format("M{0:.1f} {1:.1f}H{2:.1f}V{3:.1f}H{0:.1f}z", left(start), foot(row),
                        left(end), foot(row + 1));
      }
    }
    for (std::size_t c = 0; c < regions.size(); ++c) {
      if (regions[c].empty()) continue;
      svg_ += fmt::format("<path d='{}' fill='{}' opacity='0.25'/>\n", regions[c], kPalette[c]);
    }
  }

  void draw_series(std::size_t s) {
    std::string line;
    std::string dots;
    std::string bars;
    for (const Point& p : panel_.series[s].points) {
      if (!x_.can_show(p.x) || !y_.can_show(p.y)) continue;
      const std::string position = fmt::format("{:.1f} {:.1f}", map_x(p.x), map_y(p.y));
      line += (line.empty() ? "M" : "L") + position;
      dots += "M" + position + "h.01";
      if (p.error <= 0 || !y_.can_show(p.y + p.error)) continue;
      const double foot = y_.can_show(p.y - p.error) ? map_y(p.y - p.error) : kFrameHeight;
      bars += fmt::format("M{:.1f} {:.1f}h6m-3 0V{:.1f}m-3 0h6", map_x(p.x) - 3, foot,
                          map_y(p.y + p.error));
    }
    path(bars, get_series_colour(s));
    draw_marks(s, line, dots);
  }

  /// Below the axis, where it hides no data.
  double draw_legend() {
    double x = 0;
    double y = kLegendTop;
    for (std::size_t s = 0; s < panel_.series.size(); ++s) {
      const std::string& name = panel_.series[s].name;
      if (name.empty()) continue;
      const double width = 44 + 6.5 * static_cast<double>(name.size());
      if (x > 0 && x + width > kFrameWidth + 30) {
        x = 0;
        y += kLegendRow;
      }
      draw_marks(s, fmt::format("M{} {}h23", x, y - 4), fmt::format("M{} {}h.01", x + 11, y - 4));
      text(x + 28, y, name, "");
      x += width;
    }
    return kTopMargin + y + (x > 0 ? 14 : -10);
  }

  const Panel& panel_;
  Scale x_;
  Scale y_;
  std::string& svg_;
};

}  // namespace

std::string render_svg(const std::vector<Panel>& panels) {
  std::string body;
  double width = 0;
  double height = 0;
  for (const Panel& panel : panels) {
    body += fmt::format("<g transform='translate({} {})'>\n", width + kLeftMargin, kTopMargin);
    height = std::max(height, PanelDrawing(panel, body).draw());
    body += "</g>\n";
    width += kPanelWidth;
  }
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
      "font-family='sans-serif' font-size='12'>\n"
      "<clipPath id='frame'><rect x='-4' y='-4' width='{2}' height='{3}'/></clipPath>\n"
      "<rect width='{0}' height='{1}' fill='white'/>\n{4}</svg>\n",
      width, height, kFrameWidth + 8, kFrameHeight + 8, body);
}

}  // namespace pulsesim::plot
