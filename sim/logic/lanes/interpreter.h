// The portable back end, and the reference against which generated code is tested.
#pragma once

#include <span>
#include <vector>

#include "sim/logic/lanes/program.h"

namespace pulsesim::lanes {

class Interpreter {
 public:
  /// `lane_count` is 256 or 512. `layouts` is indexed by buffer, and may be short.
  Interpreter(const Program& program, std::size_t lane_count,
              std::span<const BufferLayout> layouts);

  /// The size of run()'s `temporaries`.
  std::size_t get_temporary_word_count() const { return temporary_word_count_; }

  void run(void* const* buffers, std::size_t iteration_count, void* temporaries) const;

 private:
  /// An operation on temporaries. A load or store has its buffer in operands[1] and its limb offset
  /// in operands[2]. A constant has its two halves there.
  struct Step {
    Opcode opcode = Opcode::kConstant;
    std::uint8_t immediate = 0;
    std::uint32_t result = 0;
    std::array<std::uint32_t, 3> operands{};
  };

  template <std::size_t kLimbCount>
  void run_steps(void* const* buffers, std::size_t iteration, std::uint64_t* temporaries) const;

  std::vector<Step> steps_;
  std::vector<BufferLayout> layouts_;  // with strides in limbs
  std::size_t lane_count_;
  std::uint32_t temporary_word_count_ = 1;
};

}  // namespace pulsesim::lanes
