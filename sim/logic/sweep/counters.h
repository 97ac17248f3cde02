// Bit-sliced counting of output bits, and exact statistics of the counts.
#pragma once

#include <array>
#include <boost/multiprecision/cpp_int.hpp>
#include <span>
#include <vector>

#include "sim/logic/sweep/lane_block.h"

namespace pulsesim::sweep {

using BigInteger = boost::multiprecision::cpp_int;

/// An unsigned integer in each lane: a block for each bit, least significant first.
using Planes = std::vector<Block>;

/// What a counter counts: the cycles in which (slot AND other_slot) XOR is_inverted is 1.
struct Channel {
  std::size_t slot = 0;
  std::size_t other_slot = 0;
  bool is_inverted = false;
};

/// Counts in each lane of each channel, for about 5 operations a bit, with carry-save adders.
class PulseCounters {
 public:
  PulseCounters(lanes::InstructionSet set, std::span<const Channel> channels,
                std::uint64_t max_cycle_count);

  void clear();

  void add_cycles(const BlockView& outputs, std::size_t cycle_count);

  /// In each lane, the sum of 2^k times the count of channel `first_channel` + k.
  void read_total(std::size_t first_channel, std::size_t channel_count, Planes& total) const;

 private:
  static constexpr std::size_t kGroupLevelCount = 4;
  static constexpr std::size_t kGroupLength = 1 << kGroupLevelCount;

  template <class Read>
  void add_group(std::size_t channel, const Read& read);

  lanes::InstructionSet set_;
  std::span<const Channel> channels_;
  std::size_t level_count_;
  std::uint64_t group_count_ = 0;
  /// [level][channel]. Level k has the weight 2^k. A carry into level kGroupLevelCount + k waits
  /// for a second one while bit k of group_count_ is 1.
  std::vector<Block> sums_;
  std::vector<Block> pending_carries_;
};

/// Sums over trials. They are integers, so the order of addition does not matter.
struct Moments {
  BigInteger sum;
  BigInteger square_sum;
};

/// The moments of the numbers in `lanes`.
[[nodiscard]] Moments compute_moments(lanes::InstructionSet set, const Planes& numbers,
                                      const Block& lanes);

}  // namespace pulsesim::sweep
