#include "sim/neuron/export/verilog_text.h"

#include <fmt/format.h>

namespace pulsesim::neuron {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_alphanumeric(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

}  // namespace

std::string make_verilog_identifier(std::string_view text) {
  constexpr std::size_t kMaxLength = 64;
  std::string name;
  for (const char c : text.substr(0, kMaxLength)) {
    if (is_alphanumeric(c)) {
      name += c;
    } else if (!name.empty() && name.back() != '_') {
      name += '_';
    }
  }
  if (!name.empty() && name.back() == '_') name.pop_back();
  if (name.empty()) return "network";
  return is_digit(name.front()) ? "network_" + name : name;
}

std::string format_verilog_string(std::string_view text) {
  constexpr std::string_view kSafePunctuation = "_-+.,:()[]";
  std::string literal = "\"";
  for (const char c : text) {
    // A space is escaped too: some tools obey "synthesis translate_off" anywhere in a comment.
    const bool is_safe = is_alphanumeric(c) || kSafePunctuation.contains(c);
    literal += is_safe ? std::string(1, c) : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
  }
  return literal + '"';
}

}  // namespace pulsesim::neuron
