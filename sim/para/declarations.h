// What `init` declares: subscripts, named constants and variables.
#pragma once

#include "sim/para/program.h"
#include "sim/para/syntax.h"
#include "sim/support/random.h"

namespace pulsesim::para {

/// Whether `name` is i, j, k or l.
inline bool is_subscript_name(std::string_view name) {
  return name.size() == 1 && name[0] >= 'i' && name[0] <= 'l';
}

/// The number of the register R0 to R3.
inline std::optional<int> find_register(std::string_view name) {
  const bool is_register =
      name.size() == 2 && name[0] == 'R' && name[1] >= '0' && name[1] < '0' + kRegisterCount;
  return is_register ? std::optional(name[1] - '0') : std::nullopt;
}

/// Every method throws InputError, with a caret at its node.
class Declarations {
 public:
  Declarations(Program& program, const AssemblyOptions& options)
      : program_(program), options_(options), random_(options.seed) {}

  /// One item of an `init`.
  void declare_item(const Node& item);

  [[nodiscard]] bool has_constant(std::string_view name) const { return constants_.contains(name); }

  /// A number or a named constant.
  [[nodiscard]] double get_number(const Node& node) const;
  [[nodiscard]] Word get_word(const Node& node) const;
  [[nodiscard]] std::uint32_t get_integer(const Node& node, std::uint32_t min,
                                          std::uint32_t max) const;

  /// Returns a variable's index. Its first use allocates it in `memory`.
  std::size_t use_variable(const Node& name, int memory);

 private:
  void declare_variable(const Node& item);
  [[nodiscard]] Word encode_number(const Node& node, double value) const;

  Program& program_;
  const AssemblyOptions& options_;
  SplitMix random_;
  std::map<std::string, double, std::less<>> constants_;
  std::map<std::string, std::size_t, std::less<>> variable_indices_;
  std::size_t declared_word_count_ = 0;
  std::array<std::size_t, 2> allocated_word_counts_{};
};

}  // namespace pulsesim::para
