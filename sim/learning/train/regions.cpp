#include "sim/learning/train/regions.h"

#include <algorithm>
#include <cmath>

#include "sim/neuron/run/simulate.h"
#include "sim/support/plot/plot.h"

namespace pulsesim::learning {

std::string plot_regions(const neuron::Network& network, const DataSet& data) {
  constexpr std::size_t kGridSize = 96;
  constexpr std::size_t kMaxPoints = 4000;
  const neuron::Input& x = network.inputs.at(0);
  const neuron::Input& y = network.inputs.at(1);
  const auto get_grid_level = [](const neuron::Input& input, std::size_t index) {
    const double value = std::lerp(input.low, input.high, (index + 0.5) / kGridSize);
    return neuron::density_to_level(input.to_density(value));
  };
  neuron::Patterns grid{kGridSize * kGridSize, 2, {}};
  for (std::size_t cell = 0; cell < grid.count; ++cell) {
    grid.levels.push_back(get_grid_level(x, cell % kGridSize));
    grid.levels.push_back(get_grid_level(y, cell / kGridSize));
  }
  const neuron::RunResult result = neuron::simulate(
      network, grid, {.samples = network.sample_count.value(), .outputs_only = true});

  plot::Panel panel{"Decision regions on the RTL",
                    {x.name, false, x.low, x.high},
                    {y.name, false, y.low, y.high}};
  panel.cells = {x.low, x.high, y.low, y.high, kGridSize};
  for (std::size_t cell = 0; cell < grid.count; ++cell) {
    panel.cells.colours.push_back(result.winner(network, cell));
  }

  for (const std::string& name : network.labels) {
    panel.series.push_back({name, plot::Style::kPoints});
  }
  const std::size_t point_count = std::min(data.patterns.count, kMaxPoints);
  for (std::size_t k = 0; k < point_count; ++k) {
    const std::size_t row = k * data.patterns.count / point_count;
    const auto get_value = [&](std::size_t i) {
      return network.inputs[i].to_value(1.0 * data.patterns.level(row, i) / neuron::kFullLevel);
    };
    panel.series[data.labels.of_pattern[row]].points.push_back({get_value(0), get_value(1)});
  }
  return plot::render_svg({panel});
}

}  // namespace pulsesim::learning
