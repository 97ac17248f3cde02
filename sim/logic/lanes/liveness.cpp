#include "sim/logic/lanes/liveness.h"

#include <algorithm>

#include "sim/logic/lanes/fast_path.h"

namespace pulsesim::lanes {
namespace {

struct LiveInputs {
  std::vector<bool> state;
  bool streams = false;
};

LiveInputs find_live_inputs(const Program& program, const std::vector<bool>& live_state,
                            bool are_outputs_live) {
  const auto is_tracked = [&](WordAddress address) {
    return address.buffer == kPatternState && address.index < live_state.size();
  };
  LiveInputs live{live_state};
  for (const Operation& store : program.operations) {
    if (store.opcode == Opcode::kStore && is_tracked(store.address))
      live.state[store.address.index] = false;
  }
  std::vector<bool> is_live(program.operations.size());
  for (std::size_t value = is_live.size(); value-- > 0;) {
    const Operation& operation = program.operations[value];
    const WordAddress address = operation.address;
    if (operation.opcode == Opcode::kStore) {
      is_live[value] = is_tracked(address) ? live_state[address.index]
                                           : are_outputs_live && address.buffer == kOutputs;
    }
    if (!is_live[value]) continue;
    for (const Value operand : operation.get_operands()) is_live[operand] = true;
    if (operation.opcode != Opcode::kLoad) continue;
    if (is_tracked(address)) live.state[address.index] = true;
    if (address.buffer >= kSources) live.streams = true;
  }
  return live;
}

/// The subset construction. With `are_outputs_live` it starts from no live state and accepts when a
/// stream becomes live; otherwise it starts from all state and accepts when none is left.
GuardAutomaton build_automaton(const std::array<Program, 2>& cofactors, std::size_t state_size,
                               bool are_outputs_live) {
  constexpr std::size_t kMaxStateCount = 1000;
  GuardAutomaton automaton;
  std::vector<std::vector<bool>> subsets{std::vector<bool>(state_size, !are_outputs_live)};
  for (std::size_t index = 0; index < subsets.size(); ++index) {
    if (index == kMaxStateCount) {  // the conservative answer
      const std::uint32_t target = are_outputs_live ? GuardAutomaton::kAccept : 0;
      return {{{target, target}}};
    }
    automaton.transitions.push_back({GuardAutomaton::kAccept, GuardAutomaton::kAccept});
    for (const std::size_t guard : {0, 1}) {
      const LiveInputs live = find_live_inputs(cofactors[guard], subsets[index], are_outputs_live);
      if (are_outputs_live ? live.streams : !std::ranges::contains(live.state, true)) continue;
      const std::size_t target = std::ranges::find(subsets, live.state) - subsets.begin();
      if (target == subsets.size()) subsets.push_back(live.state);
      automaton.transitions[index][guard] = static_cast<std::uint32_t>(target);
    }
  }
  return automaton;
}

}  // namespace

void analyze_liveness(StagedDesign& design, std::size_t counter_size) {
  const Program& pattern = design.pattern.program;
  std::array cofactors{pattern, pattern};
  if (design.fast_path) {
    cofactors = {design.fast_path->program,
                 compute_cofactor(pattern, design.fast_path->guard, true)};
  }
  const std::size_t state_size = design.pattern.get_state_size() - counter_size;
  design.state_horizon = build_automaton(cofactors, state_size, false);
  design.input_horizon = build_automaton(cofactors, state_size, true);
}

}  // namespace pulsesim::lanes
