// The interpreter's instruction set, and the 64-bit arithmetic that it shares with constant
// folding.
#pragma once

#include <cstdint>
#include <string_view>

namespace pulsesim::wdl {

using Value = std::int64_t;

/// Each with what it takes from the stack and what it leaves there. n is the instruction's operand,
/// and a signal is a packed BitSlice.
enum class Op : std::uint8_t {
  // a, b -> a op b
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kRemainder,
  kShiftLeft,
  kShiftRight,
  kAnd,
  kOr,
  kXor,
  kEqual,
  kNotEqual,
  kLess,
  kLessOrEqual,
  kGreater,
  kGreaterOrEqual,

  kPush,         // -> n
  kPop,          // a ->
  kDuplicate,    // a -> a, a
  kLoadLocal,    // -> local n
  kStoreLocal,   // a ->
  kLoadGlobal,   // -> global n
  kStoreGlobal,  // a ->
  kBits,         // a, one end, the other -> those bits of a

  kJump,           // forwards, to n
  kLoop,           // backwards, to n
  kJumpIfZero,     // a ->
  kJumpIfNotZero,  // a ->
  kSwitch,         // a ->, and jumps by table n
  kInfiniteLoop,   // ends a loop that has no exit
  kCall,           // arguments -> the result of function n
  kReturn,         // a ->
  kHalt,

  kSelect,    // signal, one end, the other -> signal
  kRenumber,  // signal -> the signal with the range of the BitSlice n
  kRead,      // signal -> its value plus n, within its width
  kWrite,     // signal, a -> the signal, if n is 1
  kToggle,    // signal -> the signal, if n is 1
  kSetCycle,  // a ->
  kSimulate,
  kTime,          // -> the time
  kExpect,        // a, lowest, highest ->
  kExpectSignal,  // signal, lowest, highest ->
  kPrint,         // the values of line n ->
};

struct BinaryOperator {
  std::string_view token;
  int precedence;
  Op op;  ///< for && and ||, the jump that skips the right side
};

inline constexpr BinaryOperator kBinaryOperators[] = {{"+", 9, Op::kAdd},
                                                      {"-", 9, Op::kSubtract},
                                                      {"*", 10, Op::kMultiply},
                                                      {"/", 10, Op::kDivide},
                                                      {"%", 10, Op::kRemainder},
                                                      {"<<", 8, Op::kShiftLeft},
                                                      {">>", 8, Op::kShiftRight},
                                                      {"<", 7, Op::kLess},
                                                      {"<=", 7, Op::kLessOrEqual},
                                                      {">", 7, Op::kGreater},
                                                      {">=", 7, Op::kGreaterOrEqual},
                                                      {"==", 6, Op::kEqual},
                                                      {"!=", 6, Op::kNotEqual},
                                                      {"&", 5, Op::kAnd},
                                                      {"^", 4, Op::kXor},
                                                      {"|", 3, Op::kOr},
                                                      {"&&", 2, Op::kJumpIfZero},
                                                      {"||", 1, Op::kJumpIfNotZero},
                                                      {",", 0, Op::kPop}};

/// The token is one of those above.
constexpr const BinaryOperator& get_binary_operator(std::string_view token) {
  const BinaryOperator* entry = kBinaryOperators;
  while (entry->token != token) ++entry;
  return *entry;
}

constexpr bool is_arithmetic(Op op) { return op < Op::kPush; }

/// The error message if `op` is undefined for the right operand `b`, or null.
constexpr const char* get_operand_error(Op op, Value b) {
  if ((op == Op::kDivide || op == Op::kRemainder) && b == 0) return "division by zero";
  if ((op == Op::kShiftLeft || op == Op::kShiftRight) && (b < 0 || b > 63)) {
    return "a shift must be by 0 to 63 bits";
  }
  return nullptr;
}

/// Results that are too large wrap.
[[gnu::always_inline]] constexpr Value evaluate_operation(Op op, Value a, Value b) {
  const auto x = static_cast<std::uint64_t>(a);
  const auto y = static_cast<std::uint64_t>(b);
  switch (op) {
      // clang-format off
    case Op::kAdd: return static_cast<Value>(x + y);
    case Op::kSubtract: return static_cast<Value>(x - y);
    case Op::kMultiply: return static_cast<Value>(x * y);
    case Op::kDivide: return b == -1 ? static_cast<Value>(0 - x) : a / b;
    case Op::kRemainder: return b == -1 ? 0 : a % b;
    case Op::kShiftLeft: return static_cast<Value>(x << y);
    case Op::kShiftRight: return a >> b;
    case Op::kAnd: return a & b;
    case Op::kOr: return a | b;
    case Op::kXor: return a ^ b;
    case Op::kEqual: return a == b ? 1 : 0;
    case Op::kNotEqual: return a != b ? 1 : 0;
    case Op::kLess: return a < b ? 1 : 0;
    case Op::kLessOrEqual: return a <= b ? 1 : 0;
    case Op::kGreater: return a > b ? 1 : 0;
    default: return a >= b ? 1 : 0;
      // clang-format on
  }
}

}  // namespace pulsesim::wdl
