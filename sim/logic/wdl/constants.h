// The values that are known before a stimulus runs.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "sim/logic/wdl/operators.h"
#include "sim/logic/wdl/pin.h"
#include "sim/logic/wdl/syntax.h"

namespace pulsesim::wdl {

/// A number as C writes it, or in binary after 0b.
Value parse_number_literal(const Syntax& syntax, const Node& number);

/// What stands between the quotes.
std::string parse_string_literal(const Node& string);

/// A unary operator as a binary one with a fixed right side.
std::pair<Op, Value> lower_unary_operator(std::string_view token);

/// For ranges and case labels, in which a global stands for its first value.
class Constants {
 public:
  explicit Constants(const Syntax& syntax) : syntax_(syntax) {}

  /// Does nothing unless the value is constant.
  void define(std::string_view name, const Node& value);

  /// Throws InputError unless the expression is constant.
  Value value(const Node& expression) const;

  /// The width and the lowest number of a declared range, or of a single bit.
  BitSlice range(const Node& bits) const;

 private:
  std::optional<Value> fold(const Node& node) const;

  const Syntax& syntax_;
  std::unordered_map<std::string_view, Value> globals_;
};

}  // namespace pulsesim::wdl
