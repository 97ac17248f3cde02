// The random numbers of the reference model. It does not shift bits into comparators as the RTL
// does: it keeps the PRBS's recent history and reads a frame's 12-bit number from that.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>

namespace pulsesim::neuron::model {

/// A mask of a shift register's stages: stage 1 is the lowest bit.
constexpr std::uint32_t make_stage_mask(std::initializer_list<int> numbers) {
  std::uint32_t mask = 0;
  for (const int number : numbers) mask |= 1U << (number - 1);
  return mask;
}

constexpr std::uint32_t kChipFeedback = make_stage_mask({22, 25, 26, 27});
constexpr std::uint32_t kEncoderFeedback = make_stage_mask({28, 31});

/// The stages whose XOR is tap-off k, at index k.
constexpr std::array<std::uint32_t, 39> kTapOffs = {
    0,
    make_stage_mask({21, 24, 25, 26}),
    make_stage_mask({8, 10, 19, 21}),
    make_stage_mask({11, 18, 23}),
    make_stage_mask({20, 22}),
    make_stage_mask({3, 17, 27}),
    make_stage_mask({7, 12, 13, 17}),
    make_stage_mask({1, 27}),
    make_stage_mask({4, 10, 14, 16}),
    make_stage_mask({4, 5, 19, 24}),
    make_stage_mask({1, 15, 23}),
    make_stage_mask({3, 13, 15, 23}),
    make_stage_mask({9, 13, 16, 22}),
    make_stage_mask({2, 21, 24}),
    make_stage_mask({3, 12, 22, 23}),
    make_stage_mask({1, 8, 24, 25}),
    make_stage_mask({3, 7, 8, 21}),
    make_stage_mask({3, 11, 18, 25}),
    make_stage_mask({5, 7, 16, 25}),
    make_stage_mask({6, 18, 27}),
    make_stage_mask({1, 11, 27}),
    make_stage_mask({5, 6, 16, 20}),
    make_stage_mask({12, 13, 14, 17}),
    make_stage_mask({4, 17}),
    make_stage_mask({6, 15, 26}),
    make_stage_mask({5, 15, 20, 26}),
    make_stage_mask({4, 15, 23}),
    make_stage_mask({2, 6, 27}),
    make_stage_mask({4, 6, 7, 19}),
    make_stage_mask({11, 12, 20, 26}),
    make_stage_mask({9, 10, 18, 19}),
    make_stage_mask({2, 10, 20, 21}),
    make_stage_mask({9, 11, 13, 26}),
    make_stage_mask({9, 14, 17, 20}),
    make_stage_mask({2, 7, 18, 24}),
    make_stage_mask({1, 9, 22}),
    make_stage_mask({16, 18, 19}),
    make_stage_mask({5, 8, 10, 14}),
    make_stage_mask({2, 8, 14, 25}),
};

/// A Fibonacci shift register that keeps the bits that leave its last stage.
class Sequence {
 public:
  explicit Sequence(std::uint32_t feedback) : feedback_(feedback) {}

  void restart(std::uint32_t state) { history_ = state; }
  void step() { history_ = history_ << 1 | (get_bit(feedback_) ? 1 : 0); }

  /// The XOR of these stages now.
  bool get_bit(std::uint32_t mask) const { return __builtin_parity(history_ & mask) != 0; }

  /// That XOR on the last 12 clocks, this one being the least significant.
  int get_number(std::uint32_t mask) const {
    std::uint64_t bits = 0;
    for (; mask != 0; mask &= mask - 1) bits ^= history_ >> std::countr_zero(mask);
    return static_cast<int>(bits & 0xfff);
  }

 private:
  std::uint32_t feedback_;
  std::uint64_t history_ = 0;
};

}  // namespace pulsesim::neuron::model
