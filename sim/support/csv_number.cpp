#include "sim/support/csv_number.h"

#include <algorithm>
#include <array>
#include <string>

#include "sim/support/text.h"

namespace pulsesim::inline support {
namespace {

bool is_decimal_digit(char c) { return c >= '0' && c <= '9'; }

/// Parses an unsigned number whose integer part may have `group_mark`, a space or an apostrophe
/// between groups of exactly three digits. `exponent` is appended to the digits.
std::optional<double> parse_localized_number(std::string_view text, char decimal_mark,
                                             char group_mark, std::string_view exponent) {
  std::size_t index = std::ranges::find_if_not(text, is_decimal_digit) - text.begin();
  std::string plain(text.substr(0, index));
  const char mark = index < text.size() ? text[index] : '\0';
  if (mark == group_mark || mark == ' ' || mark == '\'') {
    if (index == 0 || index > 3 || text[0] == '0') return std::nullopt;
    for (; index < text.size() && text[index] == mark; index += 4) {
      const std::string_view group = text.substr(index + 1, 3);
      if (group.size() < 3 || !std::ranges::all_of(group, is_decimal_digit)) return std::nullopt;
      plain += group;
    }
    if (index < text.size() && text[index] != decimal_mark) return std::nullopt;
  }
  for (const char c : text.substr(index)) {
    if (c == group_mark) return std::nullopt;
    plain += c == decimal_mark ? '.' : c;
  }
  return parse_number(plain += exponent);
}

}  // namespace

NumberReadings parse_number_readings(std::string_view cell) {
  if (cell.size() == 4 && to_lower_case(cell) == "true") return {1, 1};
  if (cell.size() == 5 && to_lower_case(cell) == "false") return {0, 0};

  std::string respelled;
  if (std::ranges::any_of(cell, [](char c) { return c == '\xe2'; })) {
    while (!cell.empty()) {
      const bool is_minus = cell.starts_with("\u2212") || cell.starts_with("\u2013");
      const bool is_apostrophe = cell.starts_with("\u2019");
      respelled += is_minus ? '-' : is_apostrophe ? '\'' : cell[0];
      cell.remove_prefix(is_minus || is_apostrophe ? 3 : 1);
    }
    cell = respelled;
  }
  const double sign = cell.starts_with('-') ? -1 : 1;
  if (cell.starts_with('-') || cell.starts_with('+')) cell.remove_prefix(1);
  if (cell.empty() || !(is_decimal_digit(cell[0]) || cell[0] == '.' || cell[0] == ',')) return {};

  // An exponent instead of a division gives 0.7% exactly the value of 0.007.
  const bool is_percentage = cell.ends_with('%');
  if (is_percentage) cell = trim_whitespace(cell.substr(0, cell.size() - 1));
  const auto parse = [&](char decimal_mark, char group_mark) {
    return parse_localized_number(cell, decimal_mark, group_mark, is_percentage ? "e-2" : "")
        .transform([sign](double magnitude) { return sign * magnitude; });
  };
  return {parse('.', ','), parse(',', '.')};
}

bool is_missing_value(std::string_view cell) {
  // Case-sensitive: "Na" and "None" are ordinary labels.
  static constexpr std::array<std::string_view, 12> kMarkers = {
      "", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NAN", "NULL", "null"};
  return cell.size() <= 4 && std::ranges::contains(kMarkers, cell);
}

}  // namespace pulsesim::inline support
