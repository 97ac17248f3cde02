// The syntax of a Liberty file: nested groups with attributes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/support/text_file.h"

namespace pulsesim::synth {

/// `name : argument;`, `name(arguments);` or `name(arguments) { children }`. It refers to the text
/// of the file, which must outlive it.
struct LibertyStatement {
  std::string_view name;
  std::vector<std::string_view> arguments{};  ///< without their quotes
  std::vector<LibertyStatement> children{};

  /// The first child of that name, or null.
  [[nodiscard]] const LibertyStatement* find_child(std::string_view child_name) const;

  /// The first argument of that child, or an empty string.
  [[nodiscard]] std::string_view get_attribute(std::string_view child_name) const;
};

/// Returns the `library` group. Throws InputError with the location of a syntax error.
[[nodiscard]] LibertyStatement parse_liberty_syntax(const TextFile& file);

}  // namespace pulsesim::synth
