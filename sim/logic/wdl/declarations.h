// The file scope of a stimulus: its pins, globals and functions.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "sim/logic/wdl/constants.h"
#include "sim/logic/wdl/program.h"

namespace pulsesim::wdl {

struct Symbol {
  enum class Type { kLocal, kSignalParameter, kGlobal, kPin, kFunction };

  Type type = Type::kLocal;
  std::uint32_t index = 0;

  bool is_signal() const { return type == Type::kPin || type == Type::kSignalParameter; }
};

class Declarations {
 public:
  /// Matches the declared pins, wherever they stand, with the DUT's. Fills in the program's pins
  /// and its count of globals.
  Declarations(const Syntax& syntax, const std::vector<Pin>& pins, Program& program);

  const Symbol* find(std::string_view name) const;
  const std::vector<const Node*>& functions() const { return functions_; }
  const Constants& constants() const { return constants_; }

  /// A suggestion to append to the message about an unknown `name`.
  std::string format_hint(std::string_view name, std::vector<std::string> other_names) const;

  /// False once the maximum number of warnings is reached.
  bool can_warn() const;
  void warn(std::string_view token, std::string_view message) const;

 private:
  void add(const Node& name, Symbol symbol);
  void add_global(const Node& variable);
  void add_pins_below(const Node& node);
  void add_pin(std::string_view keyword, const Node& signal);
  const Pin* find_pin(std::string_view name) const;
  BitSlice make_slice(const Node& signal, const Pin& pin) const;
  void warn_of_undriven_inputs() const;

  const Syntax& syntax_;
  const std::vector<Pin>& pins_;
  Program& program_;
  Constants constants_;
  std::unordered_map<std::string_view, Symbol> symbols_;
  std::vector<const Node*> functions_;
};

}  // namespace pulsesim::wdl
