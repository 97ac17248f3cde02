#include "sim/logic/lanes/logic_block.h"

#include <algorithm>

#include "sim/logic/lanes/scheduling.h"
#include "sim/logic/lanes/technology_mapping.h"

namespace pulsesim::lanes {

std::vector<std::size_t> list_gates(const Graph& graph, const LogicBlock& block) {
  std::vector<bool> is_needed(graph.size());
  std::vector<bool> is_input(graph.size());
  for (const LogicBlock::Port& output : block.outputs) is_needed[get_node(output.lit)] = true;
  for (const LogicBlock::Port& input : block.inputs) is_input[get_node(input.lit)] = true;
  std::vector<std::size_t> gates;
  for (std::size_t node = graph.size(); node-- > 0;) {
    if (!is_needed[node] || is_input[node] || !graph[node].is_gate()) continue;
    gates.push_back(node);
    is_needed[get_node(graph[node].a)] = is_needed[get_node(graph[node].b)] = true;
  }
  std::ranges::reverse(gates);
  return gates;
}

Program compile_logic(const Graph& graph, const LogicBlock& block, InstructionSet set,
                      Effort effort) {
  if (effort == Effort::kLow) return schedule_operations(map_to_binary(graph, block));
  return search_schedules(
      set == InstructionSet::kAvx512 ? map_to_ternary(graph, block) : map_to_binary(graph, block),
      get_register_count(set));
}

}  // namespace pulsesim::lanes
