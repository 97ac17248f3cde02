// The unit of stimulus and counting: 256 trials, one in each bit. Its size is the same on every
// instruction set, so the results are too. A 512-bit word of the lane engine holds two blocks.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "sim/logic/lanes/instruction_set.h"

namespace pulsesim::sweep {

inline constexpr std::size_t kBlockLaneCount = 256;

struct alignas(32) Block {
  using Limbs [[gnu::vector_size(32)]] = std::uint64_t;
  Limbs limbs{};

  [[gnu::always_inline]] static Block fill(bool value) { return {Limbs{} - std::uint64_t{value}}; }

  /// 1 in the lanes from `begin` up to, but without, `end`.
  static Block select_lanes(std::size_t begin, std::size_t end) {
    Block block;
    for (std::size_t limb = 0; limb < 4; ++limb) {
      const auto get_mask_below = [limb](std::size_t lane) {
        const std::size_t count = std::clamp(lane, 64 * limb, 64 * limb + 64) - 64 * limb;
        return count == 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
      };
      block.limbs[limb] = get_mask_below(end) & ~get_mask_below(begin);
    }
    return block;
  }

  [[gnu::always_inline]] Block operator~() const { return {~limbs}; }
  [[gnu::always_inline]] Block operator&(const Block& other) const { return {limbs & other.limbs}; }
  [[gnu::always_inline]] Block operator|(const Block& other) const { return {limbs | other.limbs}; }
  [[gnu::always_inline]] Block operator^(const Block& other) const { return {limbs ^ other.limbs}; }
  [[gnu::always_inline]] void operator|=(const Block& other) { limbs |= other.limbs; }
  [[gnu::always_inline]] void operator^=(const Block& other) { limbs ^= other.limbs; }

  [[gnu::always_inline]] bool is_zero() const {
    const Limbs halves = limbs | __builtin_shufflevector(limbs, limbs, 2, 3, 0, 1);
    return (halves[0] | halves[1]) == 0;
  }

  [[gnu::always_inline]] unsigned count_ones() const {
    return std::popcount(limbs[0]) + std::popcount(limbs[1]) + std::popcount(limbs[2]) +
           std::popcount(limbs[3]);
  }

  bool get_lane(std::size_t lane) const { return (limbs[lane / 64] >> lane % 64 & 1) != 0; }
  void flip_lane(std::size_t lane) { limbs[lane / 64] ^= std::uint64_t{1} << lane % 64; }
};

/// Extends a comparison, least significant bit first: whether number < limit, where `is_less` is
/// the result for the bits below.
[[gnu::always_inline]] inline Block compare_plane(const Block& number, const Block& limit,
                                                  const Block& is_less) {
  return is_less ^ ((number ^ limit) & (limit ^ is_less));
}

/// One block of each word of a buffer, by cycle and by slot. A slot is one bit of a port.
struct BlockView {
  Block* data = nullptr;
  std::size_t cycle_stride = 0;
  std::size_t slot_stride = 1;

  [[gnu::always_inline]] Block& operator[](std::size_t cycle, std::size_t slot) const {
    return data[cycle * cycle_stride + slot * slot_stride];
  }
};

/// The consecutive lanes of a block that hold trials of one point.
struct Segment {
  std::size_t point = 0;
  Block lanes;
};

/// Calls `function`, compiled for AVX2 unless `set` is the portable one.
template <class Function>
void call_vectorized([[maybe_unused]] lanes::InstructionSet set, const Function& function) {
#ifdef __x86_64__
  struct Avx2 {
    [[gnu::target("avx2,popcnt"), gnu::flatten]] static void call(const Function& body) { body(); }
  };
  if (set != lanes::InstructionSet::kPortable) return Avx2::call(function);
#endif
  function();
}

}  // namespace pulsesim::sweep
