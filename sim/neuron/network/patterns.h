// The input patterns of a run, as levels for the board's input encoders.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/neuron/network/network.h"
#include "sim/support/csv.h"

namespace pulsesim::neuron {

constexpr std::size_t kMaxPatterns = 2'000'000;

struct Patterns {
  std::size_t count = 0;
  std::size_t inputs = 0;
  std::vector<std::uint16_t> levels;  ///< in pattern-major order; 0 to kFullLevel

  [[nodiscard]] std::uint16_t level(std::size_t pattern, std::size_t input) const {
    return levels[pattern * inputs + input];
  }
};

/// The level nearest to a density, which is first clamped to [0, 1].
[[nodiscard]] std::uint16_t density_to_level(double density);

/// The value, from -1 to 1, that a level encodes.
[[nodiscard]] constexpr float bipolar(std::uint16_t level) {
  return level * (2.F / kFullLevel) - 1;
}

/// One pattern for each input: that input high and the rest low.
[[nodiscard]] Patterns make_one_hot_patterns(std::size_t input_count);

/// The cells that read_patterns() could not take as they were.
struct InputReport {
  struct Cells {
    std::size_t count = 0;
    std::vector<std::string> column_names{};
  };
  Cells saturated;         ///< outside the input's range
  Cells missing;           ///< replaced by Preprocessing::missing_value
  Cells unknown_category;  ///< matching no input of their column

  /// One line for each kind that occurred.
  [[nodiscard]] std::vector<std::string> describe() const;
};

/// "'a', 'b' and 'c'", or the first few names and a count of the rest. `names` is not empty.
[[nodiscard]] std::string format_name_list(const std::vector<std::string>& names);

/// Reads a CSV or IDX file that has the network's columns and `other_columns`.
[[nodiscard]] CsvTable read_pattern_table(const std::string& path, const Network& network,
                                          const std::vector<std::string>& other_columns = {});

/// Applies each input's preprocessing. A value outside its input's range is an InputError, except
/// that a classifier saturates it unless the column as a whole is on another scale.
Patterns read_patterns(const CsvTable& table, const Network& network,
                       InputReport* report = nullptr);

}  // namespace pulsesim::neuron
