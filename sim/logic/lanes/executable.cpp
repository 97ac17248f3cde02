#include "sim/logic/lanes/executable.h"

#include "sim/logic/lanes/interpreter.h"
#include "sim/logic/lanes/words.h"
#include "sim/logic/lanes/x86_encoder.h"

namespace pulsesim::lanes {

Executable::Executable(const Program& program, InstructionSet set,
                       std::span<const BufferLayout> layouts) {
  if (program.operations.empty()) return;
  if (set == InstructionSet::kPortable) {
    interpreter_ = std::make_shared<Interpreter>(program, get_lane_count(set), layouts);
    scratch_word_count_ = interpreter_->get_temporary_word_count();
    instruction_count_ = program.operations.size();
    return;
  }
  const Allocation allocation = allocate_registers(program, get_register_count(set), layouts);
  machine_code_ = encode_x86(allocation, set, layouts).memory;
  scratch_word_count_ = allocation.spill_word_count;
  instruction_count_ = allocation.instructions.size();
}

// Generated code lacks the type signature that -fsanitize=function reads.
[[gnu::no_sanitize("undefined")]] void Executable::run(std::span<void* const> buffers,
                                                       std::size_t iteration_count) const {
  if (iteration_count == 0) return;
  thread_local Words scratch(kMaxLanes, 1);
  if (scratch.size() < scratch_word_count_) scratch = Words(kMaxLanes, scratch_word_count_);
  if (machine_code_) {
    reinterpret_cast<EntryPoint>(machine_code_.get())(buffers.data(), iteration_count, scratch[0]);
  } else if (interpreter_) {
    interpreter_->run(buffers.data(), iteration_count, scratch[0]);
  }
}

}  // namespace pulsesim::lanes
