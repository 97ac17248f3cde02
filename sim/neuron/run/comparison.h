// Densities from elsewhere, such as silicon, to compare with a run's.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/neuron/run/simulate.h"
#include "sim/support/csv.h"

namespace pulsesim::neuron {

class Comparison {
 public:
  struct Summary {
    std::size_t count = 0;
    double worst = 0;  ///< the largest absolute difference
    double rms = 0;
  };

  /// Takes the columns that are named after neurons; a cell may be empty. Throws InputError if
  /// there is no such density, or a cell holds something else.
  Comparison(std::string title, const CsvTable& table, const Network& network);

  [[nodiscard]] const std::string& title() const { return title_; }
  [[nodiscard]] std::optional<double> expected(std::size_t pattern, std::size_t neuron) const;
  [[nodiscard]] Summary summarise(const RunResult& result) const;

 private:
  std::string title_;
  std::vector<std::vector<std::optional<double>>> columns_;  // empty for a neuron that has none
};

}  // namespace pulsesim::neuron
