// The interpreter's run-time errors and its detection of infinite loops.
#include <fmt/format.h>

#include <algorithm>

#include "sim/logic/wdl/interpreter.h"
#include "sim/support/text.h"

namespace pulsesim::wdl {
namespace {

std::string format_value(Value value, const BitSlice* signal) {
  if (signal == nullptr || signal->width == 1 || value < 0) return std::to_string(value);
  return fmt::format("0x{:0{}X} ({})", value, (signal->width + 3) / 4, value);
}

}  // namespace

void Interpreter::checkpoint(const Instruction& instruction, const Value* top) {
  constexpr Value kOperationsBetweenCheckpoints = 1 << 11;
  throw_if_interrupted();
  if (instruction.op == Op::kLoop) last_loop_ = &instruction;
  if (step_count_ != steps_at_checkpoint_) idle_operations_ = 0;
  steps_at_checkpoint_ = step_count_;
  idle_operations_ -= operation_budget_;
  if (idle_operations_ / 10 > options_.max_steps) {
    fail(instruction,
         fmt::format("possible infinite loop: {} operations without a Simulate{}",
                     format_grouped(10 * options_.max_steps), options_.step_limit_hint));
  }

  // Brent's method: a stimulus that repeats a state without having read the DUT never terminates.
  std::vector<Value> state{&instruction - program_.code.data()};
  state.insert(state.end(), static_cast<const Value*>(stack_.data()), top);
  state.insert(state.end(), globals_.begin(), globals_.end());
  for (const Frame& frame : frames_) state.push_back(frame.resume - program_.code.data());
  for (const PinState& pin : pins_) {
    state.insert(state.end(), pin.driven.words.begin(), pin.driven.words.end());
  }
  operation_budget_ = kOperationsBetweenCheckpoints + static_cast<Value>(state.size());
  idle_operations_ += operation_budget_;
  if (!has_read_dut_ && state == snapshot_.state) {
    fail(last_loop_ == nullptr ? instruction : *last_loop_,
         "infinite loop: it repeats with every variable unchanged");
  }
  if (++snapshot_.age < snapshot_.lifetime) return;
  snapshot_ = {std::move(state), 0, 2 * snapshot_.lifetime};
  has_read_dut_ = false;
}

std::string Interpreter::format_slice_name(BitSlice slice) const {
  const DeclaredPin& declared = program_.pins[slice.pin];
  if (slice.width == declared.slice.width) return declared.name;
  const int lowest = declared.slice.lowest + slice.offset - declared.slice.offset;
  if (slice.width == 1) return fmt::format("{}({})", declared.name, lowest);
  return declared.name + format_range(slice.width, lowest);
}

std::string Interpreter::describe(const Instruction& instruction, std::string_view message) const {
  constexpr std::size_t kMaxCallerCount = 4;
  const TextFile& file = *program_.file;
  std::string text =
      file.format_diagnostic(instruction.location, fmt::format("at {} ns: {}", time_, message));
  // The first frame is main's.
  for (std::size_t k = 1; k < frames_.size() && k <= kMaxCallerCount; ++k) {
    const auto call = file.get_text().begin() + frames_[frames_.size() - k].resume[-1].location;
    text +=
        fmt::format("\n  called from line {}", std::count(file.get_text().begin(), call, '\n') + 1);
  }
  return text;
}

void Interpreter::fail(const Instruction& instruction, std::string_view message) const {
  throw InputError(describe(instruction, message));
}

void Interpreter::fail_access(const Instruction& instruction, BitSlice slice) const {
  fail(instruction, quote_string(format_slice_name(slice)) +
                        (slice.width > 64 ? " has more than 64 bits; select some of them"
                                          : " is an output of the part, so it cannot be set"));
}

void Interpreter::fail_select(const Instruction& instruction, BitSlice slice, Value bit) const {
  fail(instruction,
       fmt::format("there is no bit {}; the bits are ({}:{})", bit, slice.highest(), slice.lowest));
}

void Interpreter::fail_step(const Instruction& instruction) const {
  if (step_count_ < options_.max_steps)
    fail(instruction, "the time would pass the limit of 10^18 ns");
  fail(last_loop_ == nullptr ? instruction : *last_loop_,
       fmt::format("possible infinite loop: reached the limit of {} Simulates{}",
                   format_grouped(step_count_), options_.step_limit_hint));
}

void Interpreter::fail_expectation(const Instruction& instruction, const BitSlice* signal,
                                   Value actual, Value lowest, Value highest) const {
  const bool is_stale =
      has_pending_write_ && signal != nullptr && pins_[signal->pin].is_driven_by_dut;
  throw CheckFailure(describe(
      instruction,
      fmt::format("{}expected {}{}, actual {}{}",
                  signal == nullptr ? "" : format_slice_name(*signal) + ": ",
                  format_value(lowest, signal),
                  lowest == highest ? "" : " to " + format_value(highest, signal),
                  format_value(actual, signal),
                  is_stale ? "; the part sees the last assignments only at a Simulate" : "")));
}

}  // namespace pulsesim::wdl
