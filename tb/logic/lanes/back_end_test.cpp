// Mapping, scheduling, register allocation and both back ends, on seeded random inputs.
#include <gtest/gtest.h>

#include "sim/logic/lanes/executable.h"
#include "sim/logic/lanes/interpreter.h"
#include "sim/logic/lanes/logic_block.h"
#include "tb/logic/lanes/random_logic.h"

namespace pulsesim::lanes {
namespace {

TEST(BackEnd, CompiledLogicEqualsTheGraph) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const RandomLogic logic(seed, 1 + seed * seed / 4);
    for (const InstructionSet mapping : {InstructionSet::kAvx2, InstructionSet::kAvx512}) {
      const Program program = compile_logic(logic.graph, logic.block, mapping);
      for (const InstructionSet set : get_supported_instruction_sets()) {
        if (set != mapping && set != InstructionSet::kPortable) continue;
        RandomMemory actual(seed, get_lane_count(set));
        RandomMemory expected = actual;
        evaluate_block(logic.graph, logic.block, expected);
        Executable(program, set).run(actual.get_pointers());
        ASSERT_TRUE(actual == expected) << "seed " << seed << " on " << get_name(set);
      }
    }
  }
}

TEST(BackEnd, GeneratedCodeEqualsTheInterpreter) {
  for (const InstructionSet set : get_supported_instruction_sets()) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
      const RandomProgram random(seed, 10 * seed, set != InstructionSet::kAvx2);
      RandomMemory actual(seed, get_lane_count(set));
      RandomMemory expected = actual;
      random.interpret(expected, 3);
      Executable(random.program, set, random.layouts).run(actual.get_pointers(), 3);
      ASSERT_TRUE(actual == expected) << "seed " << seed << " on " << get_name(set);
    }
  }
}

TEST(BackEnd, ArithmeticActsOnEachLimb) {
  Program program;
  const Value a = program.add_load({0, 0});
  const Value b = program.add_constant(0x1'0000'0003);
  program.add_store({1, 0}, program.add_binary(Opcode::kAdd, a, b));
  program.add_store({1, 1}, program.add_binary(Opcode::kSubtract, a, b));
  program.add_store({1, 2}, program.add_binary(Opcode::kMultiplyLow, a, b));
  program.add_store({1, 3}, program.add_shift(Opcode::kShiftLeft, a, 7));
  program.add_store({1, 4}, program.add_shift(Opcode::kShiftRight, a, 9));
  const std::array<BufferLayout, 2> layouts{{{.stride = 1, .is_broadcast = true}, {.stride = 5}}};
  for (const InstructionSet set : get_supported_instruction_sets()) {
    std::array<Limb, 2> inputs{0xfedc'ba98'7654'3210, 1};
    Words results(get_lane_count(set), 10);
    Executable(program, set, layouts).run(std::array<void*, 2>{inputs.data(), results[0]}, 2);
    for (std::size_t word = 0; word < 10; ++word) {
      const Limb x = inputs[word / 5];
      const std::array expected{x + 0x1'0000'0003, x - 0x1'0000'0003, (x & 0xffffffff) * 3, x << 7,
                                x >> 9};
      EXPECT_EQ(results[word][0], expected[word % 5]);
      EXPECT_EQ(results[word][results.get_limb_count() - 1], expected[word % 5]);
    }
  }
}

TEST(BackEnd, CompilesAChainDeeperThanTheCallStack) {
  Graph graph;
  LogicBlock block;
  const Lit a = block.add_input(graph, {0, 0});
  const Lit b = block.add_input(graph, {0, 1});
  Lit chain = a;
  for (int index = 0; index < 150'000; ++index) chain = graph.make_xor(graph.make_or(chain, a), b);
  block.add_output({0, 0}, Rewrite(graph)(chain));
  const InstructionSet set = select_instruction_set();
  RandomMemory actual(1, get_lane_count(set));
  RandomMemory expected = actual;
  evaluate_block(graph, block, expected);
  Executable(compile_logic(graph, block, set), set).run(actual.get_pointers());
  EXPECT_TRUE(actual == expected);
}

}  // namespace
}  // namespace pulsesim::lanes
