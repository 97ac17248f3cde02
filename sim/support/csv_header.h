// Finds a CSV file's separator and header row. Internal to the CSV reader.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/support/text_file.h"

namespace pulsesim::inline support {

struct CsvLayout {
  char separator = ',';
  bool has_header = true;
  std::size_t header_offset = 0;
  std::size_t body_offset = 0;
  std::vector<std::string> column_names;
};

/// Throws InputError unless the layout has a column for each of `required_names`.
[[nodiscard]] CsvLayout detect_csv_layout(const TextFile& file,
                                          const std::vector<std::string>& required_names);

/// The form in which column names that differ only in letter case or kind of space are equal.
[[nodiscard]] std::string fold_column_name(std::string_view name);

}  // namespace pulsesim::inline support
