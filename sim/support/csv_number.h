// The spellings of a number in a spreadsheet's cell. Internal to the CSV reader.
#pragma once

#include <optional>
#include <string_view>

namespace pulsesim::inline support {

/// A cell's value under each convention, or nothing where it is not a number under that one.
struct NumberReadings {
  std::optional<double> with_decimal_point;  ///< commas may group digits
  std::optional<double> with_decimal_comma;  ///< points may group digits

  bool is_number() const { return with_decimal_point || with_decimal_comma; }
};

[[nodiscard]] NumberReadings parse_number_readings(std::string_view cell);

[[nodiscard]] bool is_missing_value(std::string_view cell);

}  // namespace pulsesim::inline support
