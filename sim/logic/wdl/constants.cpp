#include "sim/logic/wdl/constants.h"

#include <algorithm>
#include <charconv>

#include "sim/support/text.h"

namespace pulsesim::wdl {

Value parse_number_literal(const Syntax& syntax, const Node& number) {
  std::string_view digits = number.token;
  digits = digits.substr(0, digits.find_last_not_of("uUlL") + 1);
  int base = digits[0] == '0' ? 8 : 10;
  if (base == 8 && digits.size() > 2 && digits.find_first_of("xXbB") == 1) {
    base = (digits[1] | 0x20) == 'x' ? 16 : 2;
    digits.remove_prefix(2);
  }
  std::uint64_t value = 0;
  const char* const end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, value, base);
  if (error == std::errc() && stop == end) return static_cast<Value>(value);
  const char* cause = " is not an integer such as 12, 0x7FA or 0b101";
  if (stop == end) cause = " does not fit in 64 bits";
  if (base == 8 && stop != end && (*stop == '8' || *stop == '9')) {
    cause = " starts with 0, which makes it octal as in C";
  }
  syntax.fail(number.token, quote_string(number.token) + cause);
}

std::string parse_string_literal(const Node& string) {
  std::string text;
  for (std::size_t at = 1; at + 1 < string.token.size(); ++at) {
    const bool escaped = string.token[at] == '\\';
    const char c = string.token[escaped ? ++at : at];
    text += escaped && (c == 'n' || c == 't') ? ' ' : c;
  }
  return escape_control_characters(text);
}

std::pair<Op, Value> lower_unary_operator(std::string_view token) {
  if (token == "!") return {Op::kEqual, 0};
  if (token == "~") return {Op::kXor, -1};
  return {Op::kMultiply, token == "-" ? -1 : 1};
}

std::optional<Value> Constants::fold(const Node& node) const {
  if (node.kind == Kind::kNumber) return parse_number_literal(syntax_, node);
  if (node.kind == Kind::kName) {
    const auto global = globals_.find(node.token);
    return global == globals_.end() ? std::nullopt : std::optional(global->second);
  }
  if (node.kind != Kind::kUnary && node.kind != Kind::kBinary) return std::nullopt;
  const std::optional<Value> left = fold(*node.first);
  if (!left) return std::nullopt;
  if (node.kind == Kind::kUnary) {
    const auto [op, right] = lower_unary_operator(node.token);
    return evaluate_operation(op, *left, right);
  }
  const Op op = get_binary_operator(node.token).op;
  const std::optional<Value> right = fold(*node.get_child(1));
  if (!right || !is_arithmetic(op)) return std::nullopt;
  if (const char* const error = get_operand_error(op, *right)) syntax_.fail(node.token, error);
  return evaluate_operation(op, *left, *right);
}

void Constants::define(std::string_view name, const Node& value) {
  if (const std::optional<Value> folded = fold(value)) globals_.emplace(name, *folded);
}

Value Constants::value(const Node& expression) const {
  const std::optional<Value> folded = fold(expression);
  if (!folded)
    syntax_.fail(expression.token, "expected a constant expression of numbers and globals");
  return *folded;
}

BitSlice Constants::range(const Node& bits) const {
  constexpr Value kMaxBitIndex = 9999;
  const bool is_range = bits.kind == Kind::kRange;
  const Value first = value(is_range ? *bits.first : bits);
  const Value second = is_range ? value(*bits.get_child(1)) : first;
  const auto [low, high] = std::minmax(first, second);
  if (low < 0 || high > kMaxBitIndex) {
    syntax_.fail(bits.token, "bits are numbered from 0 to " + format_grouped(kMaxBitIndex));
  }
  return {0, 0, static_cast<std::uint16_t>(high - low + 1), static_cast<std::uint16_t>(low)};
}

}  // namespace pulsesim::wdl
