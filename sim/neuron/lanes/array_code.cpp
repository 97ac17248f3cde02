#include "sim/neuron/lanes/array_code.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "sim/logic/lanes/specialize.h"

namespace pulsesim::neuron {
namespace {

using AddressSet = std::set<lanes::WordAddress>;
using WordValues = std::map<lanes::WordAddress, lanes::Lit>;

/// The constant that a word is in all lanes, if there is one.
std::optional<lanes::Lit> find_uniform_value(const lanes::Words& words, std::size_t word) {
  if (words.is_zero(word)) return lanes::kFalse;
  const std::span limbs(words[word], words.get_limb_count());
  return std::ranges::min(limbs) == ~lanes::Limb{0} ? std::optional(lanes::kTrue) : std::nullopt;
}

/// Imports `program` with `values` in place of the words that they name, and adds its stores to
/// them.
void import_over_values(lanes::Logic& logic, const lanes::Program& program, WordValues& values) {
  const auto read = [&](lanes::WordAddress address) {
    const auto entry = values.find(address);
    return entry != values.end() ? entry->second : logic.get_input(address);
  };
  for (const auto& [address, lit] : logic.import_program(program, read)) values[address] = lit;
}

/// Returns the configuration registers that UD can change.
AddressSet generate_step_code(const lanes::StagedDesign& design, const ConfigLoader& loader,
                              lanes::InstructionSet set, ArrayCode& code) {
  const auto plane_words = static_cast<std::uint32_t>(ChipArray::kMaxChips / get_lane_count(set));
  lanes::Logic logic;
  const auto get_move = [&](std::uint32_t plane) {
    return logic.get_input({ArrayCode::kMoves, plane * plane_words});
  };
  WordValues values;
  for (const std::uint32_t parity : {0, 1}) {
    for (std::uint32_t pin = 0; pin < design.port_pin_count; ++pin) {
      lanes::Lit level = find_uniform_value(loader.get_holding_port(parity), pin)
                             .value_or(logic.get_input({ArrayCode::kEvenPort + parity, pin}));
      if (pin >= ConfigLoader::kFirstUdPin) {
        const std::uint32_t weight = pin - ConfigLoader::kFirstUdPin;
        level = logic.graph.make_and(logic.graph.make_or(level, get_move(weight)),
                                     lanes::invert(get_move(kWeightCount + weight)));
      }
      values[{lanes::kPort, pin}] = level;
    }
    import_over_values(logic, design.load.program, values);
  }

  std::array<lanes::BufferLayout, ArrayCode::kMoves + 1> layouts{};
  layouts[ArrayCode::kMoves].stride = 2 * kWeightCount * plane_words;
  AddressSet registers;
  for (std::uint32_t weight = 0; weight < kWeightCount; ++weight) {
    const std::vector<bool> cone =
        logic.graph.compute_fanout_cone({get_move(weight), get_move(kWeightCount + weight)});
    logic.block.outputs.clear();
    for (const auto& [address, lit] : values) {
      if (address.buffer != lanes::kConfig || !cone[lanes::get_node(lit)]) continue;
      if (!registers.insert(address).second)
        throw lanes::UnsupportedDesignError("two UD pins reach one register");
      logic.block.add_output(address, lit);
    }
    code.step_weight[weight] = {compile_logic(logic.graph, logic.block, set), set, layouts};
  }
  return registers;
}

/// The words of kConstants that are equal in all lanes and independent of `weight_registers`.
WordValues find_fixed_constants(const lanes::StagedDesign& design, const ConfigLoader& loader,
                                const AddressSet& weight_registers) {
  lanes::Logic prepare = lanes::specialize_program(design.prepare.program);
  lanes::Lits weights;
  for (const auto& [buffer, index] : weight_registers) {
    weights.push_back(prepare.get_input({buffer, index}));
    weights.push_back(prepare.get_input(
        {buffer, static_cast<std::uint32_t>(index + design.load.get_state_size())}));
  }
  const std::vector<bool> cone = prepare.graph.compute_fanout_cone(weights);
  WordValues constants;
  for (const auto& [address, lit] : prepare.block.outputs) {
    const std::optional<lanes::Lit> value =
        find_uniform_value(loader.get_constants(), address.index);
    if (value && !cone[lanes::get_node(lit)]) constants[address] = *value;
  }
  return constants;
}

struct ArrayStage {
  lanes::Logic logic;
  WordValues values;
};

/// Sequential dead-code elimination: gives each stage the stores that can reach a `live` word.
void select_live_stores(std::span<ArrayStage> stages, AddressSet live) {
  for (std::size_t previous_size = 0; previous_size != live.size();) {
    previous_size = live.size();
    for (auto& [logic, values] : stages) {
      logic.block.outputs.clear();
      lanes::Lits roots;
      for (const auto& [address, lit] : values) {
        if (!live.contains(address)) continue;
        logic.block.add_output(address, lit);
        roots.push_back(lit);
      }
      const std::vector<bool> cone = logic.graph.compute_fanin_cone(roots);
      for (const auto& [address, lit] : logic.block.inputs) {
        if (cone[lanes::get_node(lit)]) live.insert(address);
      }
    }
  }
}

}  // namespace

ArrayCode generate_array_code(ChipKind chip, const ConfigLoader& loader,
                              lanes::InstructionSet set) {
  // Only two-input operations can be imported. The buffers are the same for every instruction set.
  const lanes::StagedDesign& design = get_chip_design(chip, lanes::InstructionSet::kAvx2);
  ArrayCode code;
  std::array<ArrayStage, 3> stages;
  auto& [open_loop, pattern, fast_pattern] = stages;
  open_loop.values =
      find_fixed_constants(design, loader, generate_step_code(design, loader, set, code));
  import_over_values(open_loop.logic, design.shared.program, open_loop.values);
  import_over_values(open_loop.logic, design.instance.program, open_loop.values);
  for (const auto& [address, lit] : open_loop.values) {
    if (lanes::is_constant(lit)) pattern.values[address] = fast_pattern.values[address] = lit;
  }
  import_over_values(pattern.logic, design.pattern.program, pattern.values);

  AddressSet live;
  for (std::uint32_t word = 0; word < design.sample_points.size(); ++word)
    live.insert({lanes::kOutputs, word});
  if (design.fast_path) {
    import_over_values(fast_pattern.logic, design.fast_path->program, fast_pattern.values);
    code.guard = design.fast_path->guard;
    live.insert({lanes::kInstanceExports, *code.guard});
  }
  for (ArrayStage& stage : std::span(stages).subspan(1)) {
    std::erase_if(stage.values, [](const auto& entry) {
      return entry.first.buffer != lanes::kPatternState && entry.first.buffer != lanes::kOutputs;
    });
  }
  select_live_stores(stages, std::move(live));
  const auto compile = [&](const ArrayStage& stage) {
    return lanes::Executable(compile_logic(stage.logic.graph, stage.logic.block, set), set);
  };
  code.open_loop = compile(open_loop);
  code.pattern = compile(pattern);
  if (code.guard) code.fast_pattern = compile(fast_pattern);
  return code;
}

}  // namespace pulsesim::neuron
