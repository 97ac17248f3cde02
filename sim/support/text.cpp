#include "sim/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <cctype>
#include <numeric>

namespace pulsesim::inline support {
namespace {

std::size_t compute_edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::ranges::iota(row, 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replace = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replace, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string_view trim_whitespace(std::string_view text) {
  constexpr std::string_view kNoBreakSpace = "\u00a0";
  const auto is_space = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (!text.empty()) {
    if (is_space(text.front())) {
      text.remove_prefix(1);
    } else if (is_space(text.back())) {
      text.remove_suffix(1);
    } else if (text.starts_with(kNoBreakSpace)) {
      text.remove_prefix(2);
    } else if (text.ends_with(kNoBreakSpace)) {
      text.remove_suffix(2);
    } else {
      break;
    }
  }
  return text;
}

std::string to_lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

std::string escape_control_characters(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (std::iscntrl(static_cast<unsigned char>(c)) != 0) {
      result += fmt::format("\\x{:02x}", static_cast<int>(c));
    } else {
      result += c;
    }
  }
  return result;
}

std::string quote_string(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), 60);
  while (length < text.size() && (text[length] & 0xc0) == 0x80) ++length;
  return fmt::format("'{}{}'", escape_control_characters(text.substr(0, length)),
                     length < text.size() ? "..." : "");
}

std::string format_suggestion(std::string_view name, const std::vector<std::string>& known) {
  if (name.size() > 100) return "";
  const std::string* nearest = nullptr;
  std::size_t min_distance = name.size() < 4 ? 2 : 3;
  for (const std::string& candidate : known) {
    const std::size_t distance =
        compute_edit_distance(to_lower_case(name), to_lower_case(candidate));
    if (distance < min_distance && distance < name.size()) {
      min_distance = distance;
      nearest = &candidate;
    }
  }
  return nearest == nullptr ? "" : fmt::format("; did you mean {}?", quote_string(*nearest));
}

std::string format_grouped(std::uint64_t number) {
  return fmt::to_string(fmt::group_digits(number));
}

bool is_utf8(std::string_view text) {
  namespace utf = boost::locale::utf;
  for (const char* next = text.begin(); next != text.end();) {
    const utf::code_point point = utf::utf_traits<char>::decode(next, text.end());
    if (point == utf::illegal || point == utf::incomplete) return false;
  }
  return true;
}

}  // namespace pulsesim::inline support
