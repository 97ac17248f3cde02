// Prints the size of each chip's stages, and how fast this processor runs their generated code.
#include <fmt/format.h>

#include <algorithm>
#include <ctime>

#include "sim/neuron/chip/chip_descriptor.h"
#include "sim/neuron/lanes/chip_designs.h"

namespace pulsesim::lanes {
namespace {

/// The least processor time of one iteration, in nanoseconds.
double time_iteration(const Executable& executable, InstructionSet set) {
  constexpr std::size_t kBufferSize = 2048 - 13;  // not a multiple of the page size
  constexpr std::size_t kIterationCount = 2000;
  Words memory(get_lane_count(set), kBufferSize * kStageBufferCount);
  StageBuffers buffers{};
  for (BufferId id = 0; id < kStageBufferCount; ++id) buffers[id] = memory[id * kBufferSize];
  double best = 1e9;
  for (int attempt = 0; attempt < 10; ++attempt) {
    const std::clock_t start = std::clock();
    executable.run(buffers, kIterationCount);
    best = std::min(best, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return 1e9 * best / kIterationCount;
}

void print_stage(const char* chip, const char* stage, const Program& program, InstructionSet set) {
  const Executable executable(program, set);
  const std::size_t operation_count = program.count_computations();
  fmt::print("{:9} {:10} {:10} {:13} {:28.1f}\n", chip, stage, operation_count,
             executable.get_instruction_count(),
             static_cast<double>(operation_count) / time_iteration(executable, set));
}

}  // namespace
}  // namespace pulsesim::lanes

int main() {
  using namespace pulsesim;
  const lanes::InstructionSet set = lanes::select_instruction_set();
  fmt::print("chip      stage      operations  instructions  billion operations a second ({})\n",
             get_name(set));
  for (const neuron::ChipDescriptor& chip : neuron::get_descriptors()) {
    const lanes::StagedDesign& design = neuron::get_chip_design(chip.kind, set);
    lanes::print_stage(chip.name, "shared", design.shared.program, set);
    lanes::print_stage(chip.name, "instance", design.instance.program, set);
    lanes::print_stage(chip.name, "pattern", design.pattern.program, set);
    if (design.fast_path)
      lanes::print_stage(chip.name, "fast path", design.fast_path->program, set);
  }
  return 0;
}
