// One input of a network, and how a cell of a data file becomes its density.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace pulsesim::neuron {

struct Breakpoint {
  double value = 0;
  double density = 0;
};

/// The steps between a cell and a density. The default reads a number from the column that has the
/// input's name, and scales it linearly.
struct Preprocessing {
  std::string column{};  ///< empty: the input's name

  /// If not empty, the value is 1 where the cell has this text in any letter case, and else 0.
  std::string category{};
  /// The second category of a binary column. A cell that matches no input's `category` or
  /// `other_category` is counted as unknown.
  std::string other_category{};

  bool indicates_missing = false;         ///< the value is 1 where the cell is missing, and else 0
  std::optional<double> missing_value{};  ///< replaces a missing cell, which is otherwise an error

  /// If not empty, a piecewise-linear map that replaces linear scaling. The values increase
  /// strictly.
  std::vector<Breakpoint> breakpoints{};

  [[nodiscard]] bool is_numeric() const { return category.empty() && !indicates_missing; }
};

struct Input {
  std::string name;
  double low = 0;   ///< the raw value that means density 0
  double high = 1;  ///< the raw value that means density 1
  Preprocessing preprocessing{};

  [[nodiscard]] const std::string& get_column_name() const {
    return preprocessing.column.empty() ? name : preprocessing.column;
  }

  /// The density of a raw value, saturated to [0, 1].
  [[nodiscard]] double to_density(double value) const;

  /// The inverse of to_density().
  [[nodiscard]] double to_value(double density) const;
};

}  // namespace pulsesim::neuron
