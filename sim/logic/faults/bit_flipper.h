// Transient faults: inverts register bits at random, each independently in each cycle.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "sim/support/random.h"

namespace pulsesim::faults {

/// Draws the geometric gaps between flips, so its time is proportional to their number.
class BitFlipper {
 public:
  /// Each of `bit_count` bits flips with probability `rate` in each cycle. Both are above 0.
  BitFlipper(double rate, std::uint64_t bit_count, std::uint64_t seed)
      : log_survival_(std::log1p(-rate)), bit_count_(bit_count), random_(seed), gap_(draw_gap()) {}

  /// Covers `cycle_count` cycles with calls of run(first_cycle, count). After each cycle in which
  /// bits flip, it calls flip(bit) for each of them.
  void run_cycles(std::uint64_t cycle_count, const auto& run, const auto& flip) {
    for (std::uint64_t cycle = 0; cycle < cycle_count;) {
      const std::uint64_t count = std::min(cycle_count - cycle, gap_ / bit_count_ + 1);
      run(cycle, count);
      for (; gap_ < count * bit_count_; gap_ += 1 + draw_gap()) flip(gap_ % bit_count_);
      gap_ -= count * bit_count_;
      cycle += count;
    }
  }

 private:
  std::uint64_t draw_gap() {
    return static_cast<std::uint64_t>(
        std::min(std::log1p(-random_.next_uniform()) / log_survival_, 0x1p62));
  }

  double log_survival_;
  std::uint64_t bit_count_;
  SplitMix random_;
  std::uint64_t gap_;  // the bits, over successive cycles, before the next flip
};

}  // namespace pulsesim::faults
