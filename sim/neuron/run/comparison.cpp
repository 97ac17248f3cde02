#include "sim/neuron/run/comparison.h"

#include <algorithm>
#include <cmath>

namespace pulsesim::neuron {

Comparison::Comparison(std::string title, const CsvTable& table, const Network& network)
    : title_(std::move(title)), columns_(network.neurons.size()) {
  bool found = false;
  for (std::size_t n = 0; n < columns_.size(); ++n) {
    const std::optional<std::size_t> column = table.find_column(network.neurons[n].name);
    if (!column) continue;
    columns_[n].resize(table.get_row_count());
    for (std::size_t row = 0; row < table.get_row_count(); ++row) {
      if (table.get_text(row, *column).empty()) continue;
      const double density = table.get_number(row, *column);
      if (density < 0 || density > 1)
        throw table.make_error(row, *column, "a density is from 0 to 1");
      columns_[n][row] = density;
      found = true;
    }
  }
  if (!found)
    throw table.get_file().make_error(
        "there is nothing to compare: no column that is named for a neuron has a density");
}

std::optional<double> Comparison::expected(std::size_t pattern, std::size_t neuron) const {
  return columns_[neuron].empty() ? std::nullopt : columns_[neuron][pattern];
}

Comparison::Summary Comparison::summarise(const RunResult& result) const {
  Summary summary;
  double squares = 0;
  for (std::size_t n = 0; n < columns_.size(); ++n) {
    for (std::size_t p = 0; p < columns_[n].size(); ++p) {
      if (!columns_[n][p]) continue;
      const double difference = result.density(p, n) - *columns_[n][p];
      ++summary.count;
      squares += difference * difference;
      summary.worst = std::max(summary.worst, std::abs(difference));
    }
  }
  summary.rms = std::sqrt(squares / static_cast<double>(summary.count));
  return summary;
}

}  // namespace pulsesim::neuron
