#include "sim/neuron/network/toml_file.h"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "sim/neuron/network/network.h"
#include "sim/support/text.h"

namespace pulsesim::neuron {
namespace {

/// The offset of the last character of the TOML string that starts at `start`.
std::size_t find_string_end(std::string_view text, std::size_t start) {
  const char quote = text[start];
  const std::string triple(3, quote);
  const std::size_t delimiter_size = text.substr(start).starts_with(triple) ? 3 : 1;
  for (std::size_t offset = start + delimiter_size; offset < text.size(); ++offset) {
    if (quote == '"' && text[offset] == '\\') {
      ++offset;
    } else if (delimiter_size == 1 && text[offset] == quote) {
      return offset;
    } else if (text.substr(offset).starts_with(triple)) {
      // The content of a multi-line string may end with quotes.
      return std::min(text.find_first_not_of(quote, offset), text.size()) - 1;
    }
  }
  return text.size();
}

}  // namespace

toml::table TomlReader::parse() const {
  check_key_depth();
  try {
    return toml::parse(file_.get_text());
  } catch (const toml::parse_error& error) {
    fail(error.source(), escape_control_characters(error.description()));
  }
}

// toml++ limits the nesting of values to 256 but not that of dotted keys, and destroys tables
// recursively. Outside strings and comments, a value has at most one dot.
void TomlReader::check_key_depth() const {
  constexpr int kMaxKeyDepth = 8;
  const std::string_view text = file_.get_text();
  int depth = 1;
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    const char character = text[offset];
    if (character == '"' || character == '\'') {
      offset = find_string_end(text, offset);
    } else if (character == '#') {
      offset = std::min(text.find('\n', offset), text.size()) - 1;
    } else if (character == '\n' || character == ',' || character == '=') {
      depth = 1;
    } else if (character == '.' && ++depth > kMaxKeyDepth) {
      throw InputError(file_.format_diagnostic(
          offset,
          fmt::format("keys are nested too deeply (the limit is {} levels)", kMaxKeyDepth)));
    }
  }
}

void TomlReader::fail(const toml::source_region& location, std::string_view message) const {
  throw InputError(file_.format_diagnostic(location.begin.line, location.begin.column, message));
}

void TomlReader::check_keys(const toml::table& table,
                            const std::vector<std::string>& known_keys) const {
  for (const auto& [key, value] : table) {
    if (std::ranges::contains(known_keys, key.str())) continue;
    std::string hint = format_suggestion(key.str(), known_keys);
    if (hint.empty()) hint = fmt::format("; here the keys are {}", fmt::join(known_keys, ", "));
    fail(key.source(), fmt::format("unknown key {}{}", quote_string(key.str()), hint));
  }
}

const toml::node& TomlReader::get_required(const toml::table& table, std::string_view key) const {
  if (!table.contains(key)) fail(table, fmt::format("the key '{}' is missing", key));
  return *table.get(key);
}

const toml::array& TomlReader::read_list(const toml::node& node, std::string_view what,
                                         std::size_t max_size) const {
  if (!node.is_array()) fail(node, fmt::format("{} must be a list in brackets", what));
  const toml::array& array = *node.as_array();
  if (array.size() > max_size) {
    fail(array[max_size], fmt::format("{}: {} is more than the limit of {}", what,
                                      format_grouped(array.size()), format_grouped(max_size)));
  }
  return array;
}

bool TomlReader::read_boolean(const toml::node& node, std::string_view what) const {
  if (!node.is_boolean()) fail(node, fmt::format("{} must be true or false", what));
  return node.value_or(false);
}

double TomlReader::read_number(const toml::node& node, std::string_view what) const {
  const double value = node.is_integer() ? static_cast<double>(node.as_integer()->get())
                                         : node.value_or(std::nan(""));
  if (!node.is_number() || !std::isfinite(value)) {
    fail(node, fmt::format("{} must be a number", what));
  }
  return value;
}

double TomlReader::read_number(const toml::node& node, std::string_view what, double low,
                               double high) const {
  const double value = read_number(node, what);
  if (value < low || value > high) {
    fail(node, fmt::format("{} must be from {} to {}, not {}", what, low, high, value));
  }
  return value;
}

std::int64_t TomlReader::read_integer(const toml::node& node, std::string_view what,
                                      std::int64_t low, std::int64_t high) const {
  const double value = read_number(node, what, static_cast<double>(low), static_cast<double>(high));
  if (value != std::floor(value)) {
    fail(node, fmt::format("{} must be an integer, not {}", what, value));
  }
  return static_cast<std::int64_t>(value);
}

std::string TomlReader::read_name(const toml::node& node) const {
  if (!node.is_string()) fail(node, "a name must be in quotes");
  const std::string_view text = trim_whitespace(node.as_string()->get());
  if (text.empty()) fail(node, "a name cannot be empty");
  if (text.size() > kMaxNameBytes) {
    fail(node, fmt::format("a name can have at most {} bytes", kMaxNameBytes));
  }
  return std::string(text);
}

std::string format_toml_string(const std::string& text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, is_plain)) return '"' + text + '"';
  const toml::value<std::string> value(text);
  std::ostringstream out;
  out << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
  return out.str();
}

}  // namespace pulsesim::neuron
