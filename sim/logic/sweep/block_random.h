// Random blocks.
#pragma once

#include <array>

#include "sim/logic/sweep/lane_block.h"
#include "sim/support/random.h"

namespace pulsesim::sweep {

/// Blackman and Vigna's xoshiro256+, with one generator in each 64-bit limb.
class BlockRandom {
 public:
  explicit BlockRandom(std::uint64_t seed = 0) {
    SplitMix seeds(seed);
    for (Block* block : {&a_, &b_, &c_, &d_}) {
      for (int limb = 0; limb < 4; ++limb) block->limbs[limb] = seeds();
    }
  }

  [[gnu::always_inline]] Block operator()() {
    const Block result{a_.limbs + d_.limbs};
    const Block shifted{b_.limbs << 17};
    c_ ^= a_;
    d_ ^= b_;
    b_ ^= c_;
    a_ ^= d_;
    c_ ^= shifted;
    d_.limbs = d_.limbs << 45 | d_.limbs >> 19;
    return result;
  }

 private:
  Block a_, b_, c_, d_;
};

}  // namespace pulsesim::sweep
