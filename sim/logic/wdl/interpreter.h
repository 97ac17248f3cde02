// Runs a compiled stimulus from one Simulate to the next. It has no access to the DUT.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sim/logic/wdl/program.h"

namespace pulsesim::wdl {

constexpr std::uint64_t kDefaultMaxSteps = 100'000'000;
constexpr std::size_t kMaxCallDepth = 10'000;

struct InterpreterOptions {
  /// The maximum number of Simulates. About ten times as many operations may run between two.
  std::uint64_t max_steps = kDefaultMaxSteps;
  /// Receives each line of Print.
  std::function<void(const std::string&)> print;
  std::string step_limit_hint{};  ///< appended to the message when `max_steps` is reached
};

/// A declared pin.
struct PinState {
  PinValue observed;  ///< what the stimulus reads
  PinValue driven;    ///< what it has written
  bool is_driven = false;
  bool is_driven_by_dut = false;  ///< the DUT can change `observed`
};

class Interpreter {
 public:
  /// The program must outlive it.
  Interpreter(const Program& program, InterpreterOptions options);

  /// Runs to the next Simulate, and returns false if the stimulus ends first. The caller then gives
  /// the DUT the driven levels and updates the observed ones. Throws CheckFailure for a failed
  /// Expect, InputError for any other error, and Interrupted.
  bool next_step();

  std::vector<PinState>& pins() { return pins_; }

  /// In nanoseconds. The time is that of the step's start, or of the stimulus's end.
  std::uint64_t time() const { return time_; }
  std::uint64_t period() const { return period_; }

  std::uint64_t get_step_count() const { return step_count_; }
  std::uint64_t get_expectation_count() const { return expectation_count_; }

 private:
  struct Frame {
    const Instruction* resume;
    std::size_t locals;
  };

  /// The complete interpreter state, for cycle detection.
  struct Snapshot {
    std::vector<Value> state;
    std::uint64_t age = 0;
    std::uint64_t lifetime = 1;
  };

  PinState& get_writable_pin(const Instruction& instruction, BitSlice slice);
  std::uint64_t read(const Instruction& instruction, BitSlice slice);
  void write(const Instruction& instruction, BitSlice slice, std::uint64_t value);
  void toggle(const Instruction& instruction, BitSlice slice);
  BitSlice select(const Instruction& instruction, BitSlice slice, Value first, Value second) const;
  BitSlice renumber(const Instruction& instruction, BitSlice slice) const;
  Value extract_bits(const Instruction& instruction, Value value, Value first, Value second) const;
  void set_cycle(const Instruction& instruction, Value period);
  void expect_signal(const Instruction& instruction, BitSlice slice, Value lowest, Value highest);
  Value* print(const PrintedLine& line, Value* top) const;
  Value* call(const Instruction& instruction, const Value* locals, Value* top);

  /// Called when `operation_budget_` runs out. Checks for Ctrl-C and for infinite loops.
  void checkpoint(const Instruction& instruction, const Value* top);

  std::string format_slice_name(BitSlice slice) const;
  std::string describe(const Instruction& instruction, std::string_view message) const;
  [[noreturn]] void fail(const Instruction& instruction, std::string_view message) const;
  [[noreturn]] void fail_access(const Instruction& instruction, BitSlice slice) const;
  [[noreturn]] void fail_select(const Instruction& instruction, BitSlice slice, Value bit) const;
  [[noreturn]] void fail_step(const Instruction& instruction) const;
  [[noreturn]] void fail_expectation(const Instruction& instruction, const BitSlice* signal,
                                     Value actual, Value lowest, Value highest) const;

  const Program& program_;
  InterpreterOptions options_;
  std::vector<PinState> pins_;
  std::vector<Value> globals_;
  std::vector<Value> stack_;
  std::vector<Frame> frames_;
  const Instruction* next_;
  Value* locals_;
  Value* top_;  // the first free stack entry

  std::uint64_t time_ = 0;
  std::uint64_t period_ = 50;
  std::uint64_t pending_duration_ = 0;  // the length of the step that is under way
  std::uint64_t step_count_ = 0;
  std::uint64_t expectation_count_ = 0;
  bool has_pending_write_ = false;  // since the last step

  Value operation_budget_ = 0;  // operations until the next checkpoint
  std::uint64_t idle_operations_ = 0;
  std::uint64_t steps_at_checkpoint_ = 0;
  const Instruction* last_loop_ = nullptr;
  bool has_read_dut_ = false;  // it has read the DUT or the time since the snapshot
  Snapshot snapshot_;
};

}  // namespace pulsesim::wdl
