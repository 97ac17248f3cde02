// A column of class labels, matched to a network's outputs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/neuron/network/network.h"
#include "sim/support/csv.h"

namespace pulsesim::neuron {

/// The key under which two spellings are one class: an integer without a zero fraction ("1.0" is
/// "1"), an ASCII minus, and "true" and "false" in lower case. "3.10" and "007" are unchanged.
[[nodiscard]] std::string normalize_label(std::string_view label);

/// A label as it is written, or nothing for a missing value such as an empty cell or NA. Throws
/// InputError if it is not UTF-8.
[[nodiscard]] std::optional<std::string> read_label(const CsvTable& table, std::size_t row,
                                                    std::size_t column);

struct Labels {
  static constexpr std::size_t kUnlabeled = ~std::size_t{0};

  /// One for each of the network's outputs (its label, or else its name), then any that only the
  /// data has. A pattern of those can never be classified correctly.
  std::vector<std::string> classes;
  std::vector<std::size_t> of_pattern;  ///< an index into `classes`, or kUnlabeled
  std::size_t unlabeled_count = 0;
};

/// A label matches the class that is written the same, or has the same normalize_label(). Failing
/// that, it matches the only class with its value or in another letter case, unless the column
/// shows the two to differ (3.1 and 3.10). Throws InputError if no row has one of the network's
/// classes, or if there are hundreds of others.
[[nodiscard]] Labels read_labels(const CsvTable& table, const std::string& column_name,
                                 const Network& network);

}  // namespace pulsesim::neuron
