#include "sim/neuron/lanes/bank_code.h"

#include <map>
#include <set>

#include "sim/logic/lanes/specialize.h"
#include "sim/neuron/lanes/config_loader.h"
#include "sim/support/error.h"

namespace pulsesim::neuron {
namespace {

using StageLayouts = std::array<lanes::BufferLayout, lanes::kStageBufferCount>;

/// Specialized chips in one cluster share the comparators of equal weights.
constexpr std::size_t kSpecializedClusterSize = 8;

lanes::Executable generate_expansion(std::uint32_t export_count, lanes::InstructionSet set) {
  using lanes::Opcode;
  thread_local std::map<std::pair<std::uint32_t, lanes::InstructionSet>, lanes::Executable> cache;
  if (const auto found = cache.find({export_count, set}); found != cache.end())
    return found->second;
  lanes::Program program;
  const lanes::Value zero = program.add_constant(0);
  const lanes::Value mask = program.add_load({lanes::kMasks, 0});
  for (std::uint32_t index = 0; index < export_count; ++index) {
    // The negation of a single bit has the top bit set.
    lanes::Value value = program.add_load({lanes::kInstanceExports, index});
    value =
        program.add_binary(Opcode::kSubtract, zero, program.add_binary(Opcode::kAnd, value, mask));
    value = program.add_binary(Opcode::kSubtract, zero,
                               program.add_shift(Opcode::kShiftRight, value, 63));
    program.add_store({lanes::kOutputs, index}, value);
  }
  const std::size_t limb_count = get_lane_count(set) / 64;
  StageLayouts layouts{};
  layouts[lanes::kInstanceExports] = {export_count * limb_count, true, limb_count};
  layouts[lanes::kOutputs].stride = export_count;
  return cache[{export_count, set}] = {program, set, layouts};
}

/// Adds the shared stage to `logic`, and returns its results. Only its state, and the exports that
/// the pattern stage reads, are stored.
std::map<lanes::WordAddress, lanes::Lit> fuse_shared_stage(lanes::Logic& logic,
                                                           const lanes::StagedDesign& design) {
  std::set<lanes::WordAddress> pattern_reads;
  const auto add_reads = [&](const lanes::Program& program) {
    for (const lanes::Operation& operation : program.operations)
      pattern_reads.insert(operation.address);
  };
  add_reads(design.pattern.program);
  if (design.fast_path) add_reads(design.fast_path->program);
  std::map<lanes::WordAddress, lanes::Lit> results;
  const auto read = [&](lanes::WordAddress address) { return logic.get_input(address); };
  for (const auto& [address, lit] : logic.import_program(design.shared.program, read)) {
    results[address] = lit;
    if (address.buffer == lanes::kSharedState || pattern_reads.contains(address))
      logic.block.add_output(address, lit);
  }
  return results;
}

/// Specialization starts from two-input operations, whatever the instruction set.
const lanes::StagedDesign& get_binary_design(const JobAnalysis& analysis, std::size_t instance) {
  return get_chip_design(analysis.job.board.instances[instance].chip, lanes::InstructionSet::kAvx2);
}

}  // namespace

BankCode::BankCode(const JobAnalysis& analysis, const Plan& plan,
                   std::vector<std::size_t> bank_instances)
    : instances(std::move(bank_instances)),
      design(*analysis.designs[instances.front()]),
      cluster_size(!plan.is_time_sliced() ? analysis.lane_count / 64
                   : plan.is_specialized  ? kSpecializedClusterSize
                                          : 1),
      constants(64, instances.size() * design.prepare.export_count) {
  load_constants(analysis);
  generate_instance_code(analysis, plan);
  generate_pattern_code(analysis, plan);
}

void BankCode::load_constants(const JobAnalysis& analysis) {
  const std::size_t constant_count = design.prepare.export_count;
  for (std::size_t first = 0; first < instances.size(); first += analysis.lane_count) {
    std::vector<const ChipInstance*> chips(std::min(analysis.lane_count, instances.size() - first));
    for (std::size_t lane = 0; lane < chips.size(); ++lane) {
      chips[lane] = &analysis.job.board.instances[instances[first + lane]];
    }
    const lanes::Words& words =
        constants_by_lane.emplace_back(ConfigLoader(chips, analysis.set).get_constants());
    for (std::size_t lane = 0; lane < chips.size(); ++lane) {
      lanes::Limb* const limbs = constants[(first + lane) * constant_count];
      for (std::size_t index = 0; index < constant_count; ++index)
        limbs[index] = -lanes::Limb{words.get_bit(index, lane)};
    }
  }
}

bool BankCode::get_constant(std::size_t ordinal, std::size_t index) const {
  return constants.get_bit(ordinal * design.prepare.export_count + index, 0);
}

void BankCode::generate_instance_code(const JobAnalysis& analysis, const Plan& plan) {
  const lanes::InstructionSet set = analysis.set;
  StageLayouts layouts{};
  layouts[lanes::kSharedExports].stride = design.shared.export_count;
  const bool specializes = plan.is_time_sliced() && plan.is_specialized;
  if (!specializes || instances.size() > cluster_size)
    shared = get_executable(design.shared.program, set, layouts);

  layouts[lanes::kInstanceExports].stride =
      design.instance.export_count * (plan.is_time_sliced() ? cluster_size : 1);
  layouts[lanes::kConstants].is_broadcast = plan.is_time_sliced();
  if (!plan.is_time_sliced()) expansion = generate_expansion(design.instance.export_count, set);
  if (!specializes) {
    instance.push_back(get_executable(design.instance.program, set, layouts));
    return;
  }
  const lanes::StagedDesign& generic = get_binary_design(analysis, instances.front());
  for (std::size_t first = 0; first < instances.size(); first += cluster_size) {
    throw_if_interrupted();
    instance.emplace_back(specialize_cluster(first, generic, set), set, layouts);
  }
}

lanes::Program BankCode::specialize_cluster(std::size_t first_ordinal,
                                            const lanes::StagedDesign& generic,
                                            lanes::InstructionSet set) const {
  lanes::Logic logic;
  std::map<lanes::WordAddress, lanes::Lit> fused_exports;
  if (instances.size() <= cluster_size) fused_exports = fuse_shared_stage(logic, generic);
  std::multimap<lanes::WordAddress, lanes::LogicBlock::Port> outputs;  // by generic address
  for (std::size_t k = 0; k < cluster_size && first_ordinal + k < instances.size(); ++k) {
    const auto relocate = [&](lanes::WordAddress address) {
      if (address.buffer == lanes::kInstanceState)
        address.index += k * design.instance.get_state_size();
      if (address.buffer == lanes::kInstanceExports)
        address.index += k * design.instance.export_count;
      return address;
    };
    const auto read = [&](lanes::WordAddress address) {
      if (fused_exports.contains(address)) return fused_exports[address];
      if (address.buffer != lanes::kConstants) return logic.get_input(relocate(address));
      return get_constant(first_ordinal + k, address.index) ? lanes::kTrue : lanes::kFalse;
    };
    for (const auto& [address, lit] : logic.import_program(generic.instance.program, read)) {
      outputs.insert({address, {relocate(address), lit}});
    }
  }
  // In this order consecutive outputs read the same shared exports.
  for (const auto& entry : outputs) logic.block.outputs.push_back(entry.second);
  return compile_logic(logic.graph, logic.block, set);
}

void BankCode::generate_pattern_code(const JobAnalysis& analysis, const Plan& plan) {
  const lanes::InstructionSet set = analysis.set;
  StageLayouts layouts{};
  layouts[lanes::kConstants].is_broadcast = true;
  if (!plan.is_time_sliced()) layouts[lanes::kInstanceExports] = {0, true, cluster_size};
  layouts[lanes::kPatternState].stride = design.pattern.get_state_size();
  layouts[lanes::kOutputs].stride = analysis.point_count;
  layouts[lanes::kOutputs].is_prefetched = plan.block_periods > 1;
  std::fill(layouts.begin() + lanes::kSources, layouts.end(), layouts[lanes::kOutputs]);

  const auto add_code = [&](const lanes::StagedDesign& source, const auto& generate) {
    const lanes::Executable full = generate(source.pattern.program);
    pattern.push_back({source.fast_path ? generate(source.fast_path->program) : full, full});
  };
  if (!plan.is_specialized) {
    add_code(design,
             [&](const lanes::Program& program) { return get_executable(program, set, layouts); });
    return;
  }
  for (std::size_t ordinal = 0; ordinal < instances.size(); ++ordinal) {
    throw_if_interrupted();
    const std::size_t pin_count = analysis.job.board.instances[instances[ordinal]].sources.size();
    const auto get_known_value = [&](lanes::WordAddress address) -> std::optional<bool> {
      if (address.buffer == lanes::kConstants) return get_constant(ordinal, address.index);
      return address.buffer >= lanes::kSources + pin_count ? std::optional(false) : std::nullopt;
    };
    add_code(get_binary_design(analysis, instances[ordinal]), [&](const lanes::Program& program) {
      const lanes::Logic logic = specialize_program(program, get_known_value);
      return lanes::Executable(compile_logic(logic.graph, logic.block, set), set, layouts);
    });
  }
}

std::vector<BankCode> generate_bank_code(const JobAnalysis& analysis, const Plan& plan) {
  std::map<ChipKind, std::vector<std::size_t>> by_kind;
  for (const std::size_t index : analysis.topology.order) {
    by_kind[analysis.job.board.instances[index].chip].push_back(index);
  }
  std::vector<BankCode> banks;
  banks.reserve(by_kind.size());
  for (auto& entry : by_kind) banks.emplace_back(analysis, plan, std::move(entry.second));
  return banks;
}

}  // namespace pulsesim::neuron
