// An input file in memory, which formats diagnostics with source locations.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "sim/support/error.h"

namespace pulsesim::inline support {

/// The bytes of a file, or of standard input for "-". Throws InputError if it cannot be read or is
/// larger than `limit_mib`.
[[nodiscard]] std::string read_binary_file(const std::string& path, std::size_t limit_mib);

class TextFile {
 public:
  /// Removes a byte-order mark, and converts every line ending to a line feed.
  TextFile(std::string name, std::string text);

  /// As read_binary_file(), but also throws InputError if the file is not text.
  [[nodiscard]] static TextFile read(const std::string& path, std::size_t limit_mib);

  /// The path, or "<stdin>".
  [[nodiscard]] const std::string& get_name() const { return name_; }
  [[nodiscard]] const std::string& get_text() const { return text_; }

  /// "name:line:column: message", then the source line with a caret. Both count from 1, and the
  /// column counts characters.
  [[nodiscard]] std::string format_diagnostic(std::size_t line, std::size_t column,
                                              std::string_view message) const;

  /// The same for a byte offset in get_text().
  [[nodiscard]] std::string format_diagnostic(std::size_t offset, std::string_view message) const;

  /// An error about the file as a whole.
  [[nodiscard]] InputError make_error(std::string_view message) const;

 private:
  std::string name_;
  std::string text_;
};

}  // namespace pulsesim::inline support
