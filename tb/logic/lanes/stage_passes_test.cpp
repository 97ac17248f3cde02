// The staging compiler's passes from the unrolled period to operation lists.
#include <gtest/gtest.h>

#include "sim/logic/lanes/bdd_resynthesis.h"
#include "sim/logic/lanes/design_archive.h"
#include "sim/logic/lanes/executable.h"
#include "sim/logic/lanes/fast_path.h"
#include "sim/logic/lanes/liveness.h"
#include "sim/logic/lanes/resubstitution.h"
#include "sim/logic/lanes/stage_partition.h"
#include "sim/logic/lanes/staging_compiler.h"
#include "sim/logic/lanes/technology_mapping.h"
#include "tb/logic/lanes/random_logic.h"

namespace pulsesim::lanes {
namespace {

Program map_logic(const Logic& logic) { return map_to_binary(logic.graph, logic.block); }

std::size_t count_gates(const Program& program) {
  const Logic logic = specialize_program(program);
  return list_gates(logic.graph, logic.block).size();
}

/// Runs `program` on limbs, and returns the limb at `result`.
Limb evaluate(const Program& program, const std::map<WordAddress, Limb>& inputs,
              WordAddress result) {
  RandomMemory memory(0, get_lane_count(InstructionSet::kPortable));
  for (const auto& [address, limb] : inputs) *memory[address] = limb;
  Executable(program, InstructionSet::kPortable).run(memory.get_pointers());
  return *memory[result];
}

TEST(StagePartition, AssignsEachGateToTheEarliestStage) {
  Graph graph;
  UnrolledPeriod period;
  const Lits time = graph.make_variables(2);
  period.state = {{time[0], time[1], true}, {time[1], time[0], false}};
  period.config = graph.make_variables(2);
  period.streams = {graph.make_variables(1)};
  const Lit early = graph.make_and(graph.make_and(period.config[0], period.config[1]),
                                   graph.make_and(time[0], time[1]));
  // Reassociation joins the two early operands, so the pattern stage needs only one XOR.
  period.outputs = {graph.make_xor(graph.make_xor(period.streams[0][0], early), time[0])};

  StagedDesign design;
  design.sample_points = {0};
  partition_stages(graph, period, design);
  EXPECT_EQ(count_gates(design.prepare.program), 1U);
  EXPECT_EQ(count_gates(design.shared.program), 1U);
  EXPECT_EQ(count_gates(design.instance.program), 2U);
  EXPECT_EQ(count_gates(design.pattern.program), 1U);
  EXPECT_EQ(design.shared.reset_state, "10");
  EXPECT_EQ(design.instance.export_count, 1U);

  const std::string bytes = serialize_archive({"", {design}});
  const DesignArchive copy = deserialize_archive(bytes);
  EXPECT_EQ(format_program(copy.designs.at(0).instance.program),
            format_program(design.instance.program));
  EXPECT_EQ(serialize_archive(copy), bytes);
}

TEST(StagePartition, StateTakesTheScopeOfItsFanin) {
  Graph graph;
  UnrolledPeriod period;
  const Lits state = graph.make_variables(2);
  period.streams = {graph.make_variables(1)};
  period.state = {{state[0], state[1], false}, {state[1], period.streams[0][0], true}};
  period.outputs = {state[0]};
  StagedDesign design;
  design.sample_points = {0};
  partition_stages(graph, period, design);
  EXPECT_EQ(design.pattern.reset_state, "01");
}

TEST(FastPath, GuardIsTheInputThatDisablesMostGates) {
  Logic logic;
  Graph& graph = logic.graph;
  const Lits in{logic.get_input({kInstanceExports, 0}), logic.get_input({kInstanceExports, 1}),
                logic.get_input({kSources, 0}), logic.get_input({kSources, 1})};
  const Lit rare = graph.make_and(graph.make_xor(in[2], in[3]), graph.make_or(in[2], in[0]));
  logic.block.add_output({kOutputs, 0}, graph.make_xor(in[2], graph.make_and(rare, in[1])));
  const FastPath fast_path = find_fast_path(map_logic(logic)).value_or(FastPath{});
  ASSERT_EQ(fast_path.guard, 1U);
  EXPECT_EQ(fast_path.program.count_computations(), 0U);
  EXPECT_EQ(evaluate(fast_path.program, {{{kSources, 0}, 0x1995}}, {kOutputs, 0}), 0x1995U);

  logic.block.outputs[0].lit =
      graph.make_xor(graph.make_xor(in[2], in[3]), graph.make_xor(in[0], in[1]));
  EXPECT_FALSE(find_fast_path(map_logic(logic)));
}

// `total` accumulates the stream. The guard moves it to `level`, which is the output.
TEST(Liveness, AWindowedAccumulatorForgetsAfterTwoGuards) {
  Logic logic;
  Graph& graph = logic.graph;
  const Lit guard = logic.get_input({kInstanceExports, 0});
  const Lit total = logic.get_input({kPatternState, 0});
  const Lit level = logic.get_input({kPatternState, 1});
  logic.block.add_output({kPatternState, 0}, graph.make_xor(logic.get_input({kSources, 0}),
                                                            graph.make_and(total, invert(guard))));
  logic.block.add_output({kPatternState, 1}, graph.make_mux(guard, total, level));
  logic.block.add_output({kOutputs, 0}, level);
  StagedDesign design;
  design.pattern = {map_logic(logic), 0, "00"};
  design.fast_path = {0, compute_cofactor(design.pattern.program, 0, false)};
  analyze_liveness(design, 0);

  const auto count_steps = [](const GuardAutomaton& automaton, const std::string& guards) {
    std::uint32_t state = 0;
    for (std::size_t step = 0; step < guards.size(); ++step) {
      state = automaton.transitions.at(state)[guards[step] - '0'];
      if (state == GuardAutomaton::kAccept) return step + 1;
    }
    return 0UZ;
  };
  EXPECT_EQ(count_steps(design.state_horizon, "0010001000"), 7U);
  EXPECT_EQ(count_steps(design.state_horizon, "0010000000"), 0U);
  EXPECT_EQ(count_steps(design.input_horizon, "0010001000"), 4U);
  EXPECT_EQ(count_steps(design.input_horizon, "0000000000"), 0U);
}

TEST(BddResynthesis, ASerialComparatorBecomesOneOperationForEachBit) {
  Logic logic;
  Graph& graph = logic.graph;
  Lit less = kFalse, greater = kFalse;
  for (unsigned bit = 6; bit-- > 0;) {
    const Lit x = logic.get_input({kSharedExports, bit});
    const Lit y = logic.get_input({kConstants, bit});
    const Lit falls = graph.make_and(graph.make_and(invert(greater), invert(x)), y);
    greater = graph.make_or(greater, graph.make_and(graph.make_and(invert(less), x), invert(y)));
    less = graph.make_or(less, falls);
  }
  logic.block.add_output({kInstanceExports, 0}, less);
  resynthesize_cones(logic);
  const Program program = compile_logic(graph, logic.block, InstructionSet::kAvx512);
  EXPECT_EQ(program.count_computations(), 6U);

  for (Limb y = 0; y < 64; ++y) {
    std::map<WordAddress, Limb> inputs;  // lane x compares x with y
    for (unsigned bit = 0; bit < 6; ++bit) {
      for (Limb x = 0; x < 64; ++x) inputs[{kSharedExports, bit}] |= (x >> bit & 1) << x;
      inputs[{kConstants, bit}] = -(y >> bit & 1);
    }
    EXPECT_EQ(evaluate(program, inputs, {kInstanceExports, 0}), (Limb{1} << y) - 1);
  }
  // With y constant, each bit but the first costs at most one two-input gate.
  const Logic specialized = specialize_program(map_logic(logic), [](WordAddress address) {
    return address.buffer == kConstants ? std::optional(address.index % 2 == 0) : std::nullopt;
  });
  EXPECT_EQ(list_gates(specialized.graph, specialized.block).size(), 5U);
}

TEST(TechnologyMapping, AFullAdderTakesTwoTernaryOperations) {
  Logic logic;
  Graph& graph = logic.graph;
  const Lits in{logic.get_input({kSources, 0}), logic.get_input({kSources, 1}),
                logic.get_input({kSources, 2})};
  const Lit half = graph.make_xor(in[0], in[1]);
  logic.block.add_output({kOutputs, 0}, graph.make_xor(half, in[2]));
  logic.block.add_output({kOutputs, 1}, graph.make_mux(half, in[2], in[0]));
  const Program program = compile_logic(graph, logic.block, InstructionSet::kAvx512);
  EXPECT_EQ(program.count_computations(), 2U);
  const std::map<WordAddress, Limb> inputs{
      {{kSources, 0}, 0xaa}, {{kSources, 1}, 0xcc}, {{kSources, 2}, 0xf0}};
  EXPECT_EQ(evaluate(program, inputs, {kOutputs, 0}), 0x96U);
  EXPECT_EQ(evaluate(program, inputs, {kOutputs, 1}), 0xe8U);

  EXPECT_TRUE(are_equivalent(map_logic(logic), program));
  logic.block.outputs[1].lit = graph.make_and(in[0], in[1]);
  EXPECT_FALSE(are_equivalent(map_logic(logic), program));
}

TEST(Resubstitution, FactorsASumOfProducts) {
  Logic logic;
  Graph& graph = logic.graph;
  const Lits in{logic.get_input({0, 0}), logic.get_input({0, 1}), logic.get_input({0, 2})};
  logic.block.add_output({1, 0},
                         graph.make_or(graph.make_and(in[0], in[1]), graph.make_and(in[0], in[2])));
  resubstitute(logic, false);
  EXPECT_EQ(list_gates(graph, logic.block).size(), 2U);
}

TEST(Resubstitution, OptimizedLogicEqualsTheGraph) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const RandomLogic random(seed, 10 * seed);
    Logic logic = specialize_program(map_to_binary(random.graph, random.block));
    resynthesize_cones(logic);
    for (const bool accepts_zero_gain : {true, false}) resubstitute(logic, accepts_zero_gain);
    RandomMemory actual(seed, 512);
    RandomMemory expected = actual;
    evaluate_block(random.graph, random.block, expected);
    evaluate_block(logic.graph, logic.block, actual);
    ASSERT_TRUE(actual == expected) << "seed " << seed;
  }
}

}  // namespace
}  // namespace pulsesim::lanes
