// A signal that a trace records.
#pragma once

#include <string>
#include <string_view>

namespace pulsesim::logic {

struct Probe {
  /// Whether the save file opens on it, and in which radix.
  enum class View { kHidden, kHex, kDecimal };

  std::string scope;  ///< such as "board.n1.u_sigmoid"; never empty
  std::string name;
  int width = 1;
  int lowest_bit = 0;
  /// The smallest unsigned integer that holds the width or, past 64 bits, an array, lowest first.
  /// Bits beyond the width are zero.
  const void* data = nullptr;
  View view = View::kHidden;
};

/// A user's text as one name in a trace: what has a meaning in a VCD or a save file becomes '_'.
[[nodiscard]] inline std::string sanitize_trace_name(std::string_view text) {
  std::string name(text.empty() ? "_" : text.substr(0, 200));
  for (char& c : name) {
    const bool is_ascii = (c & 0x80) == 0;
    const bool is_letter = (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
    if (is_ascii && !is_letter && (c < '0' || c > '9')) c = '_';
  }
  return name;
}

/// "[27:1]", or nothing for a single wire.
[[nodiscard]] inline std::string format_bit_range(const Probe& probe) {
  if (probe.width == 1) return "";
  return '[' + std::to_string(probe.lowest_bit + probe.width - 1) + ':' +
         std::to_string(probe.lowest_bit) + ']';
}

}  // namespace pulsesim::logic
