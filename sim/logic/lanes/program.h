// The operation list: straight-line code on words, in static single assignment form. It is plain
// data and independent of any instruction set and word width.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace pulsesim::lanes {

/// An index into the table of buffer pointers that a program is run with.
using BufferId = std::uint32_t;

struct WordAddress {
  BufferId buffer = 0;
  std::uint32_t index = 0;

  auto operator<=>(const WordAddress&) const = default;
};

/// How a program addresses one buffer.
struct BufferLayout {
  /// The elements by which the buffer's pointer advances after each iteration.
  std::size_t stride = 0;
  /// Elements are single 64-bit limbs, which a load broadcasts to the whole word. Read-only.
  bool is_broadcast = false;
  /// The elements from one WordAddress::index to the next.
  std::size_t pitch = 1;
  /// A hint: the next iteration's elements are unlikely to be in the first-level cache.
  bool is_prefetched = false;

  auto operator<=>(const BufferLayout&) const = default;
};

/// The result of the operation with this index.
using Value = std::uint32_t;

enum class Opcode : std::uint8_t {
  kLoad,      ///< the word at `address`
  kConstant,  ///< `immediate` in every 64-bit limb
  kStore,     ///< writes a to `address`; has no result
  kAnd,
  kOr,
  kXor,
  kAndNot,   ///< a & ~b
  kTernary,  ///< in each lane, bit (a + 2 b + 4 c) of `immediate`
  // Arithmetic on each 64-bit limb, for random number generators.
  kAdd,
  kSubtract,
  kMultiplyLow,  ///< the 64-bit product of the low 32 bits of a and b
  kShiftLeft,    ///< a << immediate
  kShiftRight,   ///< a >> immediate, filling with 0
};

struct Operation {
  Opcode opcode = Opcode::kConstant;
  std::array<Value, 3> operands{};  ///< a, b and c; earlier operations
  WordAddress address{};
  std::uint64_t immediate = 0;

  /// The operands that the opcode reads.
  std::span<const Value> get_operands() const { return {operands.data(), count_operands()}; }
  std::span<Value> get_operands() { return {operands.data(), count_operands()}; }

  std::size_t count_operands() const {
    using enum Opcode;
    if (opcode == kLoad || opcode == kConstant) return 0;
    if (opcode == kStore || opcode == kShiftLeft || opcode == kShiftRight) return 1;
    return opcode == kTernary ? 3 : 2;
  }
};

/// Operations take effect in order. A buffer that is written must not overlap another buffer.
struct Program {
  std::vector<Operation> operations;

  Value add(const Operation& operation) {
    operations.push_back(operation);
    return static_cast<Value>(operations.size() - 1);
  }
  Value add_load(WordAddress address) { return add({Opcode::kLoad, {}, address}); }
  Value add_constant(std::uint64_t limb) { return add({Opcode::kConstant, {}, {}, limb}); }
  void add_store(WordAddress address, Value value) { add({Opcode::kStore, {value}, address}); }
  Value add_binary(Opcode opcode, Value a, Value b) { return add({opcode, {a, b}}); }
  Value add_shift(Opcode opcode, Value a, unsigned bit_count) {
    return add({opcode, {a}, {}, bit_count});
  }

  /// Appends `other`. Its loads see this program's stores, in a register where one is free.
  void append(const Program& other);

  /// The operations other than loads, stores and constants.
  [[nodiscard]] std::size_t count_computations() const;
};

/// A listing, one operation a line.
[[nodiscard]] std::string format_program(const Program& program);

/// Applies the truth table of Opcode::kTernary to each bit of an integer or vector.
template <class Bits>
constexpr Bits apply_truth_table(std::uint64_t table, Bits a, Bits b, Bits c) {
  Bits result{};
  for (unsigned row = 0; row < 8; ++row) {
    if ((table >> row & 1) != 0)
      result |= (row & 1 ? a : ~a) & (row & 2 ? b : ~b) & (row & 4 ? c : ~c);
  }
  return result;
}

/// The truth tables of the functions a, b and c.
constexpr std::array<unsigned, 3> kOperandTruthTables{0xaa, 0xcc, 0xf0};

}  // namespace pulsesim::lanes
