// The structure of rtl/para/para_core.v: its number format, its tasks and its instruction word.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace pulsesim::para {

using Word = std::int32_t;

/// Two's complement words of `width` bits that count steps of 2^-fraction.
struct Format {
  int width = 32;
  int fraction = 16;

  static constexpr std::string_view kLimits =
      "a width from 12 to 32 bits, and a fraction from 6 bits to the width less 2";
  [[nodiscard]] bool is_valid() const {
    return width >= 12 && width <= 32 && fraction >= 6 && fraction <= width - 2;
  }
  [[nodiscard]] Word get_max_word() const { return 0x7fffffff >> (32 - width); }
  [[nodiscard]] double decode(Word word) const { return word / static_cast<double>(1 << fraction); }
  /// The nearest word, or nothing if `value` is out of range.
  [[nodiscard]] std::optional<Word> encode(double value) const;

  bool operator==(const Format&) const = default;
};

constexpr std::size_t kMemoryWordCount = 65'536;  ///< in each of the two data memories
constexpr std::size_t kMaxInstructionCount = 1024;
constexpr std::uint32_t kMaxCount = 65'535;
constexpr int kRegisterCount = 4;
constexpr int kGatewayCount = 5;
constexpr int kWeightGatewayCount = 3;  ///< the others use the vector memory

/// A task up to kRegisters is also the source with that number. Tasks 0 to 4 are the gateways.
// clang-format off
enum Task : std::uint8_t {
  kInput = kGatewayCount, kMultiplier, kAdder, kLogic, kFunction, kAccumulator, kComparator,
  kRegisters, kOutput, kTaskCount
};
enum Source : std::uint8_t { kFirstConstant = 13, kSecondConstant, kNoSource };

constexpr std::array<std::string_view, kTaskCount> kTaskNames = {
    "wt1", "wt2", "wt3", "vc1", "vc2", "input", "mul/div", "add/sub", "logic", "ftn", "acu", "cmp",
    "registers", "output"};

/// The task to which each destination belongs.
constexpr std::array<std::uint8_t, 16> kDestinationTasks = {
    0, 1, 2, 3, 4, kMultiplier, kMultiplier, kAdder, kAdder, kLogic, kLogic, kFunction,
    kAccumulator, kComparator, kRegisters, kOutput};
// clang-format on

enum class Opcode : std::uint8_t { kHalt, kConnect, kBranch };
enum class Condition : std::uint8_t { kAlways, kEnd, kTrain, kRegister };
enum class Function : std::uint8_t { kExp, kLn, kLogistic, kSquare };

/// The address of access (a, b) is base + index * index_stride + a * strides[0] + b * strides[1].
struct Gateway {
  bool is_enabled = false;
  bool reloads = false;  ///< it starts again after its last access
  std::uint32_t base = 0;
  std::uint32_t index_stride = 0;  ///< a power of two, or 0 if the index register is not used
  std::array<std::uint32_t, 2> counts{1, 1};  ///< the first counter runs faster
  std::array<std::uint32_t, 2> strides{};

  bool operator==(const Gateway&) const = default;
};

struct Route {
  std::uint8_t source = kNoSource;
  bool is_finite = false;  ///< the stream ends, so the instruction must use all of it
  /// The names as written, in the program's text.
  std::string_view source_token{}, destination_token{};
};

/// A `set` with its `connect`, a `branch`, or a `halt`.
struct Instruction {
  Opcode opcode = Opcode::kHalt;
  std::string_view token{};  ///< the keyword, in the program's text

  Condition condition = Condition::kAlways;
  bool inverts_condition = false;
  std::uint32_t target = 0;

  int index_register = 0, read_register = 0, write_register = 0;
  std::uint32_t index_limit = 0;  ///< 0 if no gateway uses the index register

  /// For kMultiplier: mul, div. For kAdder: add, sub. For kLogic: and, or, xor, gt.
  std::array<int, 3> operations{};
  Function function = Function::kExp;
  bool selects_least = false;  ///< the comparator
  bool sends_value = false;
  std::uint32_t accumulator_count = 1;
  std::uint32_t input_count = 0;

  std::array<Route, kDestinationTasks.size()> routes{};  ///< by destination
  std::array<Gateway, kGatewayCount> gateways{};
  std::array<Word, 2> constants{};
};

/// para_core's instruction_i, least significant bits first.
using InstructionWord = std::array<std::uint32_t, 21>;

[[nodiscard]] InstructionWord encode_instruction(const Instruction& instruction, Format format);

constexpr std::size_t kRomWordCount = 8192;

/// The function ROM's word: a segment's first value in the low half, and its rise in the high half.
[[nodiscard]] std::uint64_t compute_rom_word(std::uint32_t address, Format format);

/// The low `format.width` bits of two words, side by side.
[[nodiscard]] inline std::uint64_t pack_words(Word low, Word high, Format format) {
  const std::uint32_t mask = ~0U >> (32 - format.width);
  return (low & mask) | std::uint64_t{high & mask} << format.width;
}

/// The word in the low `format.width` bits.
[[nodiscard]] inline Word unpack_word(std::uint64_t bits, Format format) {
  return static_cast<Word>(bits << (32 - format.width)) >> (32 - format.width);
}

}  // namespace pulsesim::para
