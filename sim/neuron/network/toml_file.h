// Checked access to the values of a TOML file, and TOML syntax for writing one. Only this
// library's sources include it.
#pragma once

#include <fmt/format.h>
#include <toml++/toml.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/support/text_file.h"

namespace pulsesim::neuron {

/// Every method throws InputError with the node's line and column if the value is invalid. `what`
/// names the value in that message.
class TomlReader {
 public:
  explicit TomlReader(const TextFile& file) : file_(file) {}

  [[nodiscard]] toml::table parse() const;

  [[noreturn]] void fail(const toml::source_region& location, std::string_view message) const;
  [[noreturn]] void fail(const toml::node& node, std::string_view message) const {
    fail(node.source(), message);
  }

  void check_keys(const toml::table& table, const std::vector<std::string>& known_keys) const;
  [[nodiscard]] const toml::node& get_required(const toml::table& table,
                                               std::string_view key) const;

  [[nodiscard]] const toml::array& read_list(const toml::node& node, std::string_view what,
                                             std::size_t max_size) const;
  [[nodiscard]] bool read_boolean(const toml::node& node, std::string_view what) const;
  [[nodiscard]] double read_number(const toml::node& node, std::string_view what) const;
  [[nodiscard]] double read_number(const toml::node& node, std::string_view what, double low,
                                   double high) const;
  [[nodiscard]] std::int64_t read_integer(const toml::node& node, std::string_view what,
                                          std::int64_t low, std::int64_t high) const;

  /// A string without surrounding white space, of 1 to kMaxNameBytes bytes.
  [[nodiscard]] std::string read_name(const toml::node& node) const;

 private:
  void check_key_depth() const;

  const TextFile& file_;
};

[[nodiscard]] std::string format_toml_string(const std::string& text);

template <class Items, class Format>
[[nodiscard]] std::string format_toml_list(const Items& items, Format format_item) {
  std::vector<std::string> texts;
  texts.reserve(items.size());
  for (const auto& item : items) texts.push_back(format_item(item));
  return fmt::format("[{}]", fmt::join(texts, ", "));
}

}  // namespace pulsesim::neuron
