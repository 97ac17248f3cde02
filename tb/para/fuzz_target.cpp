// For libFuzzer: any bytes must be rejected with a diagnostic, or assemble to instructions whose
// every address lies inside a memory.
#include <tuple>

#include "sim/para/program.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace para = pulsesim::para;
  const pulsesim::TextFile file("fuzz.para", std::string(data, data + size));
  try {
    const para::Program program = para::assemble_program(file, {});
    for (const para::Instruction& instruction : program.instructions) {
      std::ignore = para::encode_instruction(instruction, program.format);
      for (const para::Gateway& gateway : instruction.gateways) {
        const std::uint64_t last_address =
            gateway.base + std::uint64_t{gateway.index_stride} * (instruction.index_limit - 1) +
            std::uint64_t{gateway.strides[0]} * (gateway.counts[0] - 1) +
            std::uint64_t{gateway.strides[1]} * (gateway.counts[1] - 1);
        if (last_address >= para::kMemoryWordCount) __builtin_trap();
      }
    }
  } catch (const pulsesim::InputError&) {
    return 0;
  }
  return 0;
}
