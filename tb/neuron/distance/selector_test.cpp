// The selection block at its default size, and the logic that moves a center.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "sim/logic/dut/dut.h"
#include "sim/support/random.h"

namespace pulsesim::test {
namespace {

TEST(Selector, SelectsLargestCountAtOrAboveThreshold) {
  SplitMix random(1);
  logic::Dut block("pn_selector");
  block.reset();
  block.set("first_index_i", 32);
  std::array<std::uint64_t, 16> counts{};
  for (int clock = 0; clock < 5000; ++clock) {
    const std::uint64_t pulses = random() & 0xffff;
    const bool clears = random.next_below(60) == 0, is_enabled = random.next_below(4) != 0;
    block.set("pulses_i", pulses);
    block.set("clear_i", clears ? 1 : 0);
    block.set("enable_i", is_enabled ? 1 : 0);
    block.tick();
    for (int k = 0; k < 16; ++k)
      counts[k] = clears ? 0 : counts[k] + (is_enabled ? pulses >> k & 1 : 0);

    const std::uint64_t earlier_count = random.next_below(20), threshold = random.next_below(20);
    block.set("best_count_i", earlier_count);
    block.set("best_index_i", 7);
    block.set("threshold_i", threshold);
    block.set("winner_index_i", block.get("best_index_o"));
    block.set("known_i", block.get("known_o"));
    const auto best = std::ranges::max_element(counts);
    const auto offset = static_cast<std::uint64_t>(best - counts.begin());
    const bool wins = *best > earlier_count;
    ASSERT_EQ(block.get("best_count_o"), std::max(*best, earlier_count));
    ASSERT_EQ(block.get("best_index_o"), wins ? 32 + offset : 7);
    ASSERT_EQ(block.get("winner_o"), wins && *best >= threshold ? 1U << offset : 0);
  }
}

TEST(CenterFollower, FollowsInputOnlyWhereItDiffersWhileLearning) {
  logic::Dut follower("pn_center_follower");
  follower.set("in_i", 0xcccc);
  follower.set("wght_i", 0xaaaa);
  for (const auto [learn, toggle, expected] :
       {std::array{0U, 0U, 0U}, {0, 1, 0xffff}, {1, 0, 0x4444}, {1, 1, 0xdddd}}) {
    follower.set("learn_i", learn);
    follower.set("toggle_i", toggle);
    EXPECT_EQ(follower.get("ud_o"), expected);
  }
}

}  // namespace
}  // namespace pulsesim::test
