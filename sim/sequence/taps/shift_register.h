// The algebra of a Fibonacci shift register. With D for one clock's delay, stage i is D^(i - 1),
// and the XOR of some stages is a polynomial in D modulo the feedback's.
#pragma once

#include <bit>
#include <cstdint>

#include "sim/support/bits.h"

namespace pulsesim::taps {

constexpr int kMinBits = 4;
constexpr int kMaxBits = 32;

/// A set of stages: bit i - 1 is stage i, as in the RTL's parameters.
using Stages = std::uint32_t;

[[nodiscard]] inline int count_stages(Stages stages) { return count_ones(stages); }
[[nodiscard]] inline int get_last_stage(Stages stages) { return std::bit_width(stages); }

class ShiftRegister {
 public:
  /// The XOR of `feedback` enters stage 1. Its last stage is the register's.
  explicit ShiftRegister(Stages feedback);

  /// The maximal register with the fewest feedback stages, and of those the latest.
  static ShiftRegister make_maximal(int bits);

  int get_stage_count() const { return stage_count_; }
  Stages get_feedback() const { return feedback_; }

  /// Whether the feedback is primitive, so that the register takes every state but zero.
  bool is_maximal() const;

  /// Of a maximal register, as is all that follows.
  std::uint64_t get_period() const { return (std::uint64_t{1} << stage_count_) - 1; }

  /// The stages whose XOR is stage 1's sequence `delay` clocks later.
  Stages compute_stages(std::uint64_t delay) const;

  /// The stages whose delay is one more.
  Stages delay_by_one(Stages stages) const {
    const std::uint64_t shifted = std::uint64_t{stages} << 1;
    return static_cast<Stages>(shifted ^ (polynomial_ & -(shifted >> stage_count_)));
  }

  /// The stages whose delay is the sum of these two sets' delays.
  Stages multiply(Stages a, Stages b) const;

 private:
  Stages feedback_;
  int stage_count_;
  std::uint64_t polynomial_;
};

/// Calls `visit` with each set of `count` of the lowest `bits` bits, in ascending order.
template <class Visit>
void for_each_combination(int bits, int count, Visit visit) {
  for (std::uint64_t set = (std::uint64_t{1} << count) - 1; set >> bits == 0;) {
    visit(static_cast<Stages>(set));
    if (set == 0) return;
    const std::uint64_t carried = set + (set & -set);
    set = carried | (set ^ carried) >> (2 + std::countr_zero(set));
  }
}

}  // namespace pulsesim::taps
