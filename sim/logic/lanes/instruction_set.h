// The one place that chooses an instruction set for lane code.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace pulsesim::lanes {

/// kPortable is the interpreter, which runs on any processor.
enum class InstructionSet : std::uint8_t { kAvx512, kAvx2, kPortable };

/// The bits in one word.
constexpr std::size_t get_lane_count(InstructionSet set) {
  return set == InstructionSet::kAvx2 ? 256 : 512;
}

/// The vector registers that generated code may use.
constexpr unsigned get_register_count(InstructionSet set) {
  return set == InstructionSet::kAvx512 ? 32 : 16;
}

/// "avx512", "avx2" or "portable".
[[nodiscard]] std::string_view get_name(InstructionSet set);

/// The sets that this processor runs, fastest first.
[[nodiscard]] std::vector<InstructionSet> get_supported_instruction_sets();

/// The set that the environment variable PULSESIM_ISA names, or else the fastest. Throws InputError
/// if the processor lacks the named set.
[[nodiscard]] InstructionSet select_instruction_set();

}  // namespace pulsesim::lanes
