// String utilities for input text and messages.
#pragma once

#include <charconv>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pulsesim::inline support {

/// Without the white space at either end, no-break spaces included.
[[nodiscard]] std::string_view trim_whitespace(std::string_view text);

/// With ASCII letters in lower case.
[[nodiscard]] std::string to_lower_case(std::string_view text);

/// With control characters written as \xNN, so that it cannot disturb a terminal.
[[nodiscard]] std::string escape_control_characters(std::string_view text);

/// Printable, shortened if it is long, and in quotes: users' text inside a message.
[[nodiscard]] std::string quote_string(std::string_view text);

/// "; did you mean 'x'?" for the known name that is nearest to `name`, or nothing if none is near.
[[nodiscard]] std::string format_suggestion(std::string_view name,
                                            const std::vector<std::string>& known);

/// A finite decimal number, or nothing if the text is anything else.
[[nodiscard]] inline std::optional<double> parse_number(std::string_view text) {
  if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
  double value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

/// 1234567 as "1,234,567".
[[nodiscard]] std::string format_grouped(std::uint64_t number);

[[nodiscard]] bool is_utf8(std::string_view text);

}  // namespace pulsesim::inline support
