// Turns lines of "<engine> <samples> <chip clocks a second>" into an SVG plot.
#include <iostream>

#include "sim/support/plot/plot.h"

int main() {
  using namespace pulsesim::plot;
  Panel panel{"The 4-2-4 board on one core", {"samples", true}, {"chip clocks a second", true}};
  std::string engine;
  for (Point point; std::cin >> engine >> point.x >> point.y;) {
    if (panel.series.empty() || panel.series.back().name != engine) {
      panel.series.push_back({engine, Style::kLineAndPoints});
    }
    panel.series.back().points.push_back(point);
  }
  std::cout << render_svg({panel});
  return 0;
}
