// A program in runnable form: machine code generated at run time, or else interpreted.
//
//   const InstructionSet set = select_instruction_set();
//   const std::array<BufferLayout, 2> layouts{{{.stride = 1}, {}}};
//   const Executable executable(compile_logic(graph, block, set), set, layouts);
//   Words inputs(get_lane_count(set), 1000), state(get_lane_count(set), 1);
//   executable.run(std::array<void*, 2>{inputs[0], state[0]}, 1000);
#pragma once

#include <memory>
#include <span>

#include "sim/logic/lanes/instruction_set.h"
#include "sim/logic/lanes/program.h"

namespace pulsesim::lanes {

class Interpreter;

/// Immutable and cheap to copy. Several threads may run it at once on different buffers.
class Executable {
 public:
  /// Does nothing when run.
  Executable() = default;

  /// `layouts` is indexed by buffer. Buffers beyond its end have whole words and a stride of 0.
  Executable(const Program& program, InstructionSet set,
             std::span<const BufferLayout> layouts = {});

  /// Runs the program `iteration_count` times. `buffers` has a pointer for each BufferId, to words
  /// of get_lane_count(set) bits.
  void run(std::span<void* const> buffers, std::size_t iteration_count = 1) const;

  /// The instructions in one iteration, with loads, stores and spills: an estimate of its cost.
  std::size_t get_instruction_count() const { return instruction_count_; }

 private:
  std::shared_ptr<void> machine_code_;
  std::shared_ptr<const Interpreter> interpreter_;
  std::size_t scratch_word_count_ = 0;
  std::size_t instruction_count_ = 0;
};

}  // namespace pulsesim::lanes
