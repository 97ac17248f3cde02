#include "sim/logic/trace/window.h"

#include <algorithm>
#include <cmath>

#include "sim/support/error.h"
#include "sim/support/text.h"

namespace pulsesim::logic {

Window parse_window(std::string_view text) {
  const auto make_error = [&](const std::string& cause) {
    return InputError("the window " + quote_string(text) + " " + cause +
                      "; write FROM:TO or FROM:+COUNT in clocks, such as 1e9:+1000");
  };
  const auto parse_clock = [&](std::string_view field, std::uint64_t default_value) {
    std::string digits(trim_whitespace(field));
    if (digits.empty()) return default_value;
    std::erase(digits, '_');
    const double value = parse_number(digits).value_or(-1);
    if (value < 0 || value > 1e15 || value != std::floor(value)) {
      throw make_error("needs integers from 0 to 1e15");
    }
    return static_cast<std::uint64_t>(value);
  };
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) throw make_error("has no colon");
  const std::string_view end = trim_whitespace(text.substr(colon + 1));
  Window window{parse_clock(text.substr(0, colon), 0), parse_clock(end, Window::kNoEnd)};
  if (end.starts_with("+")) window.to += window.from;
  if (window.to <= window.from) throw make_error("is empty");
  return window;
}

}  // namespace pulsesim::logic
