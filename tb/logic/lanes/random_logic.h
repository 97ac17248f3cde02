// Seeded random logic, programs and memory, and a direct evaluator of graphs.
#pragma once

#include "sim/logic/lanes/interpreter.h"
#include "sim/logic/lanes/logic_block.h"
#include "sim/logic/lanes/words.h"
#include "sim/support/random.h"

namespace pulsesim::lanes {

constexpr std::uint32_t kTestBufferCount = 20;  // more than the x86 back end keeps in registers
constexpr std::uint32_t kTestWordCount = 4;     // that one iteration addresses in each buffer

struct RandomMemory {
  static constexpr std::size_t kBufferSize = 4 * kTestWordCount;

  RandomMemory(std::uint64_t seed, std::size_t lane_count)
      : words(lane_count, kTestBufferCount * kBufferSize) {
    std::generate_n(words[0], words.size() * words.get_limb_count(), SplitMix(seed));
  }

  Limb* operator[](WordAddress address) {
    return words[address.buffer * kBufferSize + address.index];
  }

  std::vector<void*> get_pointers() {
    std::vector<void*> pointers;
    pointers.reserve(kTestBufferCount);
    for (BufferId buffer = 0; buffer < kTestBufferCount; ++buffer)
      pointers.push_back((*this)[{buffer, 0}]);
    return pointers;
  }

  bool operator==(const RandomMemory&) const = default;

  Words words;
};

/// Most words are both inputs and outputs, and some outputs are constants or copies of inputs.
struct RandomLogic {
  RandomLogic(std::uint64_t seed, std::size_t gate_count) {
    SplitMix random(seed);
    Lits lits{kFalse};
    const auto pick = [&] {
      const std::size_t range =
          random.next_below(2) == 0 ? lits.size() : std::min(lits.size(), 6UZ);
      return invert(lits[lits.size() - 1 - random.next_below(range)], random.next_below(2) == 0);
    };
    const std::uint32_t word_count = 2 + random.next_below(kTestBufferCount * kTestWordCount - 1);
    for (std::uint32_t word = 0; word < word_count; ++word) {
      lits.push_back(block.add_input(graph, {word / kTestWordCount, word % kTestWordCount}));
    }
    while (gate_count-- > 0) {
      const Lit a = pick();
      const Lit b = pick();
      lits.push_back(random.next_below(3) == 0 ? graph.make_xor(a, b) : graph.make_and(a, b));
    }
    for (const LogicBlock::Port& input : block.inputs) {
      if (random.next_below(8) != 0) block.add_output(input.address, pick());
    }
  }

  Graph graph;
  LogicBlock block;
};

inline void evaluate_block(const Graph& graph, const LogicBlock& block, RandomMemory& memory) {
  std::vector<Limb> values(graph.size());
  const auto get = [&](Lit lit) { return values[get_node(lit)] ^ -Limb{is_inverted(lit)}; };
  for (std::size_t limb = 0; limb < memory.words.get_limb_count(); ++limb) {
    for (const auto& [address, lit] : block.inputs) {
      values[get_node(lit)] = memory[address][limb] ^ -Limb{is_inverted(lit)};
    }
    for (std::size_t node = 0; node < graph.size(); ++node) {
      const auto [kind, a, b] = graph[node];
      if (kind == Graph::Kind::kAnd) values[node] = get(a) & get(b);
      if (kind == Graph::Kind::kXor) values[node] = get(a) ^ get(b);
    }
    for (const auto& [address, lit] : block.outputs) memory[address][limb] = get(lit);
  }
}

/// Every opcode, with loads and stores interleaved. Buffers 0 and 1 are broadcast.
struct RandomProgram {
  RandomProgram(std::uint64_t seed, std::size_t operation_count, bool has_ternary) {
    SplitMix random(seed);
    for (BufferId buffer = 0; buffer < kTestBufferCount; ++buffer) {
      layouts.push_back({random.next_below(kTestWordCount + 1), buffer < 2, buffer == 1 ? 3U : 1U,
                         buffer % 3 == 0});
    }
    std::vector<Value> values{program.add_load({0, 0})};
    while (operation_count-- > 0) {
      Operation operation{static_cast<Opcode>(random.next_below(13))};
      if (operation.opcode == Opcode::kTernary && !has_ternary) operation.opcode = Opcode::kLoad;
      const bool is_store = operation.opcode == Opcode::kStore;
      for (Value& operand : operation.get_operands())
        operand = values[random.next_below(values.size())];
      const BufferId first_buffer = is_store ? 2 : 0;
      operation.address.buffer = first_buffer + random.next_below(kTestBufferCount - first_buffer);
      operation.address.index = random.next_below(kTestWordCount);
      operation.immediate = random();
      if (operation.opcode == Opcode::kTernary) operation.immediate %= 256;
      if (operation.opcode >= Opcode::kShiftLeft) operation.immediate %= 64;
      const Value value = program.add(operation);
      if (!is_store) values.push_back(value);
    }
  }

  void interpret(RandomMemory& memory, std::size_t iteration_count) const {
    const Interpreter interpreter(program, memory.words.get_lane_count(), layouts);
    Words temporaries(memory.words.get_lane_count(), interpreter.get_temporary_word_count());
    interpreter.run(memory.get_pointers().data(), iteration_count, temporaries[0]);
  }

  Program program;
  std::vector<BufferLayout> layouts;
};

}  // namespace pulsesim::lanes
