#include "sim/neuron/lanes/chip_lane_code.h"

#include <algorithm>
#include <map>
#include <mutex>

namespace pulsesim::neuron {
namespace {

bool reads_sources(const lanes::Program& program) {
  return std::ranges::any_of(program.operations, [](const lanes::Operation& operation) {
    return operation.opcode == lanes::Opcode::kLoad && operation.address.buffer >= lanes::kSources;
  });
}

/// Dead-code elimination, with the stores to kOutputs as the only roots.
lanes::Program extract_output_cone(const lanes::Program& program) {
  const std::vector<lanes::Operation>& operations = program.operations;
  std::vector<bool> is_live(operations.size());
  for (std::size_t value = operations.size(); value-- > 0;) {
    const lanes::Operation& operation = operations[value];
    if (operation.opcode == lanes::Opcode::kStore)
      is_live[value] = operation.address.buffer == lanes::kOutputs;
    if (!is_live[value]) continue;
    for (const lanes::Value operand : operation.get_operands()) is_live[operand] = true;
  }
  lanes::Program cone;
  std::vector<lanes::Value> new_values(operations.size());
  for (std::size_t value = 0; value < operations.size(); ++value) {
    if (!is_live[value]) continue;
    lanes::Operation operation = operations[value];
    for (lanes::Value& operand : operation.get_operands()) operand = new_values[operand];
    new_values[value] = cone.add(operation);
  }
  return cone;
}

ChipLaneCode derive_chip_lane_code(const lanes::StagedDesign& design) {
  ChipLaneCode code;
  code.design = &design;
  code.is_open_loop = !reads_sources(design.pattern.program);
  code.is_supported = design.sample_points.size() <= 8;
  std::map<lanes::WordAddress, std::uint32_t> stream_words;
  const auto add_to_stream = [&](lanes::WordAddress address) {
    const auto [entry, is_new] = stream_words.emplace(address, code.stream_word_count);
    if (is_new)
      code.pack.add_store({kStreamBuffer, code.stream_word_count++}, code.pack.add_load(address));
    return entry->second;
  };
  const auto derive_stage = [&](lanes::Program program) {
    for (lanes::Operation& operation : program.operations) {
      const lanes::BufferId buffer = operation.address.buffer;
      if (operation.opcode == lanes::Opcode::kLoad &&
          (buffer == lanes::kSharedExports || buffer == lanes::kInstanceExports)) {
        operation.address = {kStreamBuffer, add_to_stream(operation.address)};
      }
    }
    ClosedLoopStage stage{extract_output_cone(program), std::move(program)};
    code.is_supported = code.is_supported && !reads_sources(stage.outputs);
    return stage;
  };

  if (code.is_open_loop) {
    for (std::uint32_t word = 0; word < design.sample_points.size(); ++word)
      add_to_stream({lanes::kOutputs, word});
    return code;
  }
  if (design.fast_path) {
    code.guard_word = add_to_stream({lanes::kInstanceExports, design.fast_path->guard});
    code.fast = derive_stage(design.fast_path->program);
  }
  code.full = derive_stage(design.pattern.program);
  return code;
}

}  // namespace

const ChipLaneCode& get_chip_lane_code(const lanes::StagedDesign& design) {
  static std::mutex mutex;
  static std::map<const lanes::StagedDesign*, ChipLaneCode> cache;
  const std::scoped_lock lock(mutex);
  const auto entry = cache.find(&design);
  return entry != cache.end() ? entry->second : cache[&design] = derive_chip_lane_code(design);
}

}  // namespace pulsesim::neuron
