// The x86-64 back end: encodes allocated instructions with AsmJit.
#pragma once

#include <memory>

#include "sim/logic/lanes/instruction_set.h"
#include "sim/logic/lanes/register_allocation.h"

namespace pulsesim::lanes {

/// The signature of generated code. `iteration_count` is at least 1, and `spill_area` has
/// Allocation::spill_word_count aligned words.
using EntryPoint = void (*)(void* const* buffers, std::size_t iteration_count, void* spill_area);

struct MachineCode {
  std::shared_ptr<void> memory;  ///< executable; the entry point is its first byte
  std::size_t byte_count = 0;    ///< of instructions; the constant pool follows them
};

/// `set` is kAvx2 or kAvx512, which this processor need not have. kAvx2 has no Opcode::kTernary.
/// Throws std::runtime_error if the operating system grants no executable memory.
[[nodiscard]] MachineCode encode_x86(const Allocation& allocation, InstructionSet set,
                                     std::span<const BufferLayout> layouts);

}  // namespace pulsesim::lanes
