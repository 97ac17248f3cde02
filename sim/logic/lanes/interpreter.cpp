#include "sim/logic/lanes/interpreter.h"

#include <cstring>
#include <utility>

namespace pulsesim::lanes {

Interpreter::Interpreter(const Program& program, std::size_t lane_count,
                         std::span<const BufferLayout> layouts)
    : steps_(program.operations.size()),
      layouts_(std::from_range, layouts),
      lane_count_(lane_count) {
  const auto get_element_size = [&](const BufferLayout& layout) {
    return layout.is_broadcast ? 1 : lane_count / 64;
  };
  // Backwards, a value takes a temporary at its last use and frees it at its definition. Values
  // that are never used share temporary 0.
  std::vector<std::uint32_t> free_words;
  for (std::size_t index = steps_.size(); index-- > 0;) {
    Step& step = steps_[index];
    const Operation& operation = program.operations[index];
    step = {operation.opcode, static_cast<std::uint8_t>(operation.immediate), step.result,
            operation.operands};
    if (operation.opcode == Opcode::kConstant) {
      step.operands = {0, static_cast<std::uint32_t>(operation.immediate),
                       static_cast<std::uint32_t>(operation.immediate >> 32)};
    } else if (operation.opcode <= Opcode::kStore) {
      const auto [buffer, word] = operation.address;
      if (buffer >= layouts_.size()) layouts_.resize(buffer + 1);
      step.operands[1] = buffer;
      step.operands[2] = word * layouts_[buffer].pitch * get_element_size(layouts_[buffer]);
    }
    if (step.result != 0) free_words.push_back(step.result);
    for (Value& operand : std::span(step.operands).first(operation.count_operands())) {
      std::uint32_t& word = steps_[operand].result;
      if (word == 0) {
        if (free_words.empty()) free_words.push_back(temporary_word_count_++);
        word = free_words.back();
        free_words.pop_back();
      }
      operand = word;
    }
  }
  for (BufferLayout& layout : layouts_) layout.stride *= get_element_size(layout);
}

template <std::size_t kLimbCount>
void Interpreter::run_steps(void* const* buffers, std::size_t iteration,
                            std::uint64_t* temporaries) const {
  using LimbPair [[gnu::vector_size(16), gnu::may_alias]] = std::uint64_t;
  // The coefficients of ab, a and b in the XOR-of-products form of kAnd, kOr, kXor and kAndNot. One
  // branch for all four is much easier to predict.
  constexpr LimbPair k0{}, k1 = ~k0;
  static constexpr LimbPair kCoefficients[4][3] = {
      {k1, k0, k0}, {k1, k1, k1}, {k0, k1, k1}, {k1, k1, k0}};
  for (const Step& step : steps_) {
    const auto get_word = [&](std::size_t index) {
      return reinterpret_cast<LimbPair*>(temporaries + index * kLimbCount);
    };
    const auto get_element = [&] {
      return static_cast<std::uint64_t*>(buffers[step.operands[1]]) + step.operands[2] +
             iteration * layouts_[step.operands[1]].stride;
    };
    LimbPair* const result = get_word(step.result);
    const LimbPair* const a = get_word(step.operands[0]);
    const LimbPair* const b = get_word(step.opcode > Opcode::kStore ? step.operands[1] : 0);
    const std::uint64_t immediate = step.immediate;
    const auto compute = [&](const auto& function) {
#pragma GCC unroll 4
      for (std::size_t k = 0; k < kLimbCount / 2; ++k) result[k] = function(k);
    };
    if (step.opcode >= Opcode::kAnd && step.opcode <= Opcode::kAndNot) {
      const auto [of_ab, of_a, of_b] =
          kCoefficients[std::to_underlying(step.opcode) - std::to_underlying(Opcode::kAnd)];
      compute([&](std::size_t k) { return (a[k] & ((b[k] & of_ab) ^ of_a)) ^ (b[k] & of_b); });
      continue;
    }
    switch (step.opcode) {
      case Opcode::kLoad:
        if (layouts_[step.operands[1]].is_broadcast) {
          compute([limb = *get_element()](std::size_t) { return LimbPair{limb, limb}; });
        } else {
          std::memcpy(result, get_element(), 8 * kLimbCount);
        }
        break;
      case Opcode::kConstant:
        compute([&](std::size_t) {
          return k0 + (std::uint64_t{step.operands[2]} << 32 | step.operands[1]);
        });
        break;
      case Opcode::kStore:
        std::memcpy(get_element(), a, 8 * kLimbCount);
        break;
      case Opcode::kAnd:
      case Opcode::kOr:
      case Opcode::kXor:
      case Opcode::kAndNot:
        break;
      case Opcode::kTernary:
        compute([&, c = get_word(step.operands[2])](std::size_t k) {
          return apply_truth_table(immediate, a[k], b[k], c[k]);
        });
        break;
      case Opcode::kAdd:
        compute([&](std::size_t k) { return a[k] + b[k]; });
        break;
      case Opcode::kSubtract:
        compute([&](std::size_t k) { return a[k] - b[k]; });
        break;
      case Opcode::kMultiplyLow:
        compute([&](std::size_t k) { return (a[k] & 0xffffffff) * (b[k] & 0xffffffff); });
        break;
      case Opcode::kShiftLeft:
        compute([&](std::size_t k) { return a[k] << immediate; });
        break;
      case Opcode::kShiftRight:
        compute([&](std::size_t k) { return a[k] >> immediate; });
        break;
    }
  }
}

void Interpreter::run(void* const* buffers, std::size_t iteration_count, void* temporaries) const {
  const auto run_once =
      lane_count_ == 256 ? &Interpreter::run_steps<4> : &Interpreter::run_steps<8>;
  for (std::size_t iteration = 0; iteration < iteration_count; ++iteration) {
    (this->*run_once)(buffers, iteration, static_cast<std::uint64_t*>(temporaries));
  }
}

}  // namespace pulsesim::lanes
