// Register allocation for a machine whose instructions may read their last source from memory.
#pragma once

#include <span>
#include <vector>

#include "sim/logic/lanes/program.h"

namespace pulsesim::lanes {

/// Buffers that the allocator adds.
constexpr BufferId kSpillBuffer = ~BufferId{0};
constexpr BufferId kConstantPool = kSpillBuffer - 1;

/// An operation on registers, with its sources in x86's order: kAndNot is ~sources[0] & sources[1],
/// and kTernary overwrites sources[0] and selects bit (4 sources[0] + 2 sources[1] + sources[2]).
struct Instruction {
  static constexpr std::uint8_t kMemory = 0xff;  ///< as the last source: the word at `address`

  Opcode opcode = Opcode::kLoad;  ///< never kConstant
  std::uint8_t destination = 0;
  std::array<std::uint8_t, 3> sources{};
  std::uint8_t immediate = 0;
  WordAddress address{};

  bool accesses_memory() const {
    return opcode <= Opcode::kStore || sources[1] == kMemory || sources[2] == kMemory;
  }
};

struct Allocation {
  std::vector<Instruction> instructions;
  std::vector<std::uint64_t> constants;  ///< the limb of each word of kConstantPool
  std::uint32_t spill_word_count = 0;
};

/// Belady's algorithm: evicts the value whose next use is furthest. Loads are deferred to their
/// uses and repeated in preference to spilling, and spill words are reused. `layouts` is indexed by
/// buffer, and may be short.
[[nodiscard]] Allocation allocate_registers(const Program& program, unsigned register_count,
                                            std::span<const BufferLayout> layouts);

}  // namespace pulsesim::lanes
