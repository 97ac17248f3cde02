// Combinational logic between words of memory, and its compilation to an operation list.
//
//   Graph graph;
//   LogicBlock block;
//   const Lit a = block.add_input(graph, {kInputs, 0});
//   const Lit parity = block.add_input(graph, {kState, 0});
//   block.add_output({kState, 0}, graph.make_xor(parity, a));
//   const Program program = compile_logic(graph, block, select_instruction_set());
#pragma once

#include <vector>

#include "sim/logic/lanes/graph.h"
#include "sim/logic/lanes/instruction_set.h"
#include "sim/logic/lanes/program.h"

namespace pulsesim::lanes {

/// All inputs are read before any output is written, so state may be updated in place.
struct LogicBlock {
  struct Port {
    WordAddress address;
    Lit lit = kFalse;
  };

  /// Each word holds that literal's value. An input may be a gate, which then cuts the graph.
  std::vector<Port> inputs;
  std::vector<Port> outputs;  ///< at distinct addresses

  /// Returns a new variable that is read from `address`.
  Lit add_input(Graph& graph, WordAddress address) {
    return inputs.emplace_back(address, graph.make_variable()).lit;
  }
  void add_output(WordAddress address, Lit lit) { outputs.emplace_back(address, lit); }
};

/// The gates between the block's inputs and outputs, in topological order.
[[nodiscard]] std::vector<std::size_t> list_gates(const Graph& graph, const LogicBlock& block);

/// kLow suits code that runs only briefly: two-input mapping and a single schedule.
enum class Effort { kLow, kNormal };

/// Technology mapping, then scheduling, in near-linear time. The result runs on `set` and in the
/// interpreter. An output that keeps its value costs nothing. Throws std::logic_error if an output
/// depends on a variable that is not an input.
[[nodiscard]] Program compile_logic(const Graph& graph, const LogicBlock& block, InstructionSet set,
                                    Effort effort = Effort::kNormal);

}  // namespace pulsesim::lanes
