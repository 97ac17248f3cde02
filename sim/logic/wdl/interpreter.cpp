#include "sim/logic/wdl/interpreter.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/support/text.h"

namespace pulsesim::wdl {
namespace {

constexpr std::uint64_t kMaxTime = 1'000'000'000'000'000'000;

}  // namespace

Interpreter::Interpreter(const Program& program, InterpreterOptions options)
    : program_(program),
      options_(std::move(options)),
      globals_(program.globals),
      stack_(program.functions.back().stack),
      next_(&program.code[program.functions.back().entry]),
      locals_(stack_.data()),
      top_(locals_ + program.functions.back().locals) {
  for (const DeclaredPin& declared : program.pins) {
    pins_.push_back(
        {{}, {}, declared.pin.is_driven(), declared.pin.direction != Direction::kInput});
  }
}

inline std::uint64_t Interpreter::read(const Instruction& instruction, BitSlice slice) {
  if (slice.width > 64) fail_access(instruction, slice);
  const PinState& pin = pins_[slice.pin];
  has_read_dut_ |= pin.is_driven_by_dut;
  return pin.observed.get(slice.offset, slice.width);
}

inline PinState& Interpreter::get_writable_pin(const Instruction& instruction, BitSlice slice) {
  PinState& pin = pins_[slice.pin];
  if (slice.width > 64 || !pin.is_driven) fail_access(instruction, slice);
  has_pending_write_ = true;
  return pin;
}

inline void Interpreter::write(const Instruction& instruction, BitSlice slice,
                               std::uint64_t value) {
  PinState& pin = get_writable_pin(instruction, slice);
  pin.driven.set(slice.offset, slice.width, value);
  pin.observed.set(slice.offset, slice.width, value);
}

inline void Interpreter::toggle(const Instruction& instruction, BitSlice slice) {
  PinState& pin = get_writable_pin(instruction, slice);
  pin.driven.flip(slice.offset, slice.width, ~std::uint64_t{0});
  pin.observed.flip(slice.offset, slice.width, ~std::uint64_t{0});
}

inline BitSlice Interpreter::select(const Instruction& instruction, BitSlice slice, Value first,
                                    Value second) const {
  const auto [low, high] = std::minmax(first, second);
  if (low < slice.lowest) fail_select(instruction, slice, low);
  if (high > slice.highest()) fail_select(instruction, slice, high);
  return {slice.pin, static_cast<std::uint16_t>(slice.offset + low - slice.lowest),
          static_cast<std::uint16_t>(high - low + 1), static_cast<std::uint16_t>(low)};
}

BitSlice Interpreter::renumber(const Instruction& instruction, BitSlice slice) const {
  const BitSlice parameter = BitSlice::unpack(instruction.operand);
  if (parameter.width != slice.width) {
    fail(instruction, fmt::format("{} has a width of {}, and the parameter of {}",
                                  format_slice_name(slice), slice.width, parameter.width));
  }
  slice.lowest = parameter.lowest;
  return slice;
}

Value Interpreter::extract_bits(const Instruction& instruction, Value value, Value first,
                                Value second) const {
  const BitSlice bits = select(instruction, {0, 0, 64, 0}, first, second);
  return static_cast<Value>(static_cast<std::uint64_t>(value) >> bits.offset &
                            make_low_mask(bits.width));
}

void Interpreter::set_cycle(const Instruction& instruction, Value period) {
  if (period < 1 || period > static_cast<Value>(kMaxTime)) {
    fail(instruction, fmt::format("the cycle must be 1 to 10^18 ns, not {}", period));
  }
  period_ = period;
}

void Interpreter::expect_signal(const Instruction& instruction, BitSlice slice, Value lowest,
                                Value highest) {
  auto actual = static_cast<Value>(read(instruction, slice));
  // Against a negative number, a bus counts as two's complement.
  const bool is_negative = lowest < 0 && actual >> (slice.width - 1) != 0;
  if (is_negative) actual = static_cast<Value>(actual | ~make_low_mask(slice.width));
  if (actual < lowest || actual > highest)
    fail_expectation(instruction, &slice, actual, lowest, highest);
}

Value* Interpreter::print(const PrintedLine& line, Value* top) const {
  top -= std::count(line.begin(), line.end(), std::nullopt);
  std::string text;
  const Value* value = top;
  for (const std::optional<std::string>& item : line) {
    if (!text.empty()) text += ' ';
    text += item ? *item : std::to_string(*value++);
  }
  if (options_.print) options_.print(text);
  return top;
}

/// Returns the new function's locals. The stack may have moved.
inline Value* Interpreter::call(const Instruction& instruction, const Value* locals, Value* top) {
  constexpr std::size_t kMaxValues = 1 << 24;
  const Function& function = program_.functions[instruction.operand];
  const std::size_t first = top - stack_.data() - function.parameters;
  if (frames_.size() > kMaxCallDepth || first + function.stack > kMaxValues) {
    fail(instruction, fmt::format("recursion limit: calls are nested more than {} deep",
                                  format_grouped(frames_.size() - 1)));
  }
  frames_.push_back({&instruction + 1, static_cast<std::size_t>(locals - stack_.data())});
  if (first + function.stack > stack_.size()) stack_.resize(first + function.stack);
  Value* const own = stack_.data() + first;
  std::fill(own + function.parameters, own + function.locals, 0);
  return own;
}

bool Interpreter::next_step() {
  time_ += std::exchange(pending_duration_, 0);
  has_pending_write_ = false;
  const Instruction* const code = program_.code.data();
  const Instruction* next = next_;
  Value* locals = locals_;
  Value* top = top_;
  for (;;) {
    const Instruction& instruction = *next++;
    const auto arithmetic = [&](Op op) __attribute__((always_inline)) {
      --top;
      if (const char* const error = get_operand_error(op, *top)) fail(instruction, error);
      top[-1] = evaluate_operation(op, top[-1], *top);
    };
    const auto charge_operations = [&](Value operations) __attribute__((always_inline)) {
      operation_budget_ -= operations;
      if (operation_budget_ < 0) checkpoint(instruction, top);
    };
    switch (instruction.op) {
        // clang-format off
      case Op::kAdd: arithmetic(Op::kAdd); break;
      case Op::kSubtract: arithmetic(Op::kSubtract); break;
      case Op::kMultiply: arithmetic(Op::kMultiply); break;
      case Op::kDivide: arithmetic(Op::kDivide); break;
      case Op::kRemainder: arithmetic(Op::kRemainder); break;
      case Op::kShiftLeft: arithmetic(Op::kShiftLeft); break;
      case Op::kShiftRight: arithmetic(Op::kShiftRight); break;
      case Op::kAnd: arithmetic(Op::kAnd); break;
      case Op::kOr: arithmetic(Op::kOr); break;
      case Op::kXor: arithmetic(Op::kXor); break;
      case Op::kEqual: arithmetic(Op::kEqual); break;
      case Op::kNotEqual: arithmetic(Op::kNotEqual); break;
      case Op::kLess: arithmetic(Op::kLess); break;
      case Op::kLessOrEqual: arithmetic(Op::kLessOrEqual); break;
      case Op::kGreater: arithmetic(Op::kGreater); break;
      case Op::kGreaterOrEqual: arithmetic(Op::kGreaterOrEqual); break;

      case Op::kPush: *top++ = instruction.operand; break;
      case Op::kPop: --top; break;
      case Op::kDuplicate: *top = top[-1]; ++top; break;
      case Op::kLoadLocal: *top++ = locals[instruction.operand]; break;
      case Op::kStoreLocal: locals[instruction.operand] = *--top; break;
      case Op::kLoadGlobal: *top++ = globals_[instruction.operand]; break;
      case Op::kStoreGlobal: globals_[instruction.operand] = *--top; break;
      case Op::kBits: top -= 2; top[-1] = extract_bits(instruction, top[-1], top[0], top[1]); break;

      case Op::kJump: next = code + instruction.operand; break;
      case Op::kLoop: charge_operations(next - code - instruction.operand); next = code + instruction.operand; break;
      case Op::kJumpIfZero: if (*--top == 0) next = code + instruction.operand; break;
      case Op::kJumpIfNotZero: if (*--top != 0) next = code + instruction.operand; break;
      case Op::kSwitch: next = code + program_.tables[instruction.operand].get_target(*--top); break;
      case Op::kInfiniteLoop: fail(instruction, "infinite loop: it has no exit");
      case Op::kHalt: next_ = &instruction; return false;
      // clang-format on
      case Op::kCall: {
        const Function& function = program_.functions[instruction.operand];
        charge_operations(function.size);
        locals = call(instruction, locals, top);
        top = locals + function.locals;
        next = code + function.entry;
        break;
      }
      case Op::kReturn:
        *locals = top[-1];
        top = locals + 1;
        locals = stack_.data() + frames_.back().locals;
        next = frames_.back().resume;
        frames_.pop_back();
        break;

      case Op::kSelect:
        top -= 2;
        top[-1] = select(instruction, BitSlice::unpack(top[-1]), top[0], top[1]).pack();
        break;
      case Op::kRenumber:
        top[-1] = renumber(instruction, BitSlice::unpack(top[-1])).pack();
        break;
      case Op::kRead: {
        const BitSlice slice = BitSlice::unpack(top[-1]);
        const std::uint64_t value = read(instruction, slice) + instruction.operand;
        top[-1] = static_cast<Value>(value & make_low_mask(slice.width));
        break;
      }
      case Op::kWrite:
        write(instruction, BitSlice::unpack(top[-2]), top[-1]);
        top -= 2 - instruction.operand;
        break;
      case Op::kToggle:
        toggle(instruction, BitSlice::unpack(top[-1]));
        top -= 1 - instruction.operand;
        break;
      case Op::kSetCycle:
        set_cycle(instruction, *--top);
        break;
      case Op::kSimulate:
        if (step_count_ == options_.max_steps || time_ + period_ > kMaxTime) fail_step(instruction);
        ++step_count_;
        pending_duration_ = period_;
        next_ = next;
        locals_ = locals;
        top_ = top;
        return true;
      case Op::kTime:
        has_read_dut_ = true;
        *top++ = static_cast<Value>(time_);
        break;
      case Op::kExpect:
        top -= 3;
        if (top[0] < top[1] || top[0] > top[2]) {
          fail_expectation(instruction, nullptr, top[0], top[1], top[2]);
        }
        ++expectation_count_;
        break;
      case Op::kExpectSignal:
        top -= 3;
        expect_signal(instruction, BitSlice::unpack(top[0]), top[1], top[2]);
        ++expectation_count_;
        break;
      case Op::kPrint:
        top = print(program_.lines[instruction.operand], top);
        break;
    }
  }
}

}  // namespace pulsesim::wdl
