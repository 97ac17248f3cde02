// pn_frame_counter and pn_weight_counter.
#include <algorithm>

#include "tb/rtl/modules/drive.h"

namespace pulsesim::test {
namespace {

void expect_frames(const char* module, int length) {
  logic::Dut counter(module);
  for (int clocks = 2 * length; clocks < 4 * length; ++clocks) {
    counter.reset();
    for (int clock = 0; clock < clocks; ++clock, counter.tick()) {
      ASSERT_EQ(read_unsigned(counter, "phase_o"), clock % length);
      ASSERT_EQ(counter["last_o"].get_bit(0), clock % length == length - 1);
    }
  }
}

TEST(FrameCounter, MarksEveryTwelfthClockFromAnyReset) { expect_frames("pn_frame_counter", 12); }
TEST(FrameCounter, MarksEveryEightiethAtThatLength) { expect_frames("pn_frame_counter_80", 80); }

void load_counter(logic::Dut& counter, int value) {
  counter.set("load_i", 1);
  counter.set("value_i", value);
  counter.tick();
  counter.set("load_i", 0);
  counter.set("value_i", ~value);
}

void expect_steps(const char* module, int min_value, int max_value) {
  logic::Dut counter(module);
  const auto read = min_value < 0 ? read_signed : read_unsigned;
  for (int value = min_value; value <= max_value; ++value) {
    for (const int step : {-1, 1}) {
      counter.set("up_i", step > 0 ? 1 : 0);
      load_counter(counter, value);
      ASSERT_EQ(read(counter, "count_o"), value);
      counter.tick();
      ASSERT_EQ(read(counter, "count_o"), std::clamp(value + step, min_value, max_value));
    }
  }
}

TEST(WeightCounter, LoadsAndStepsFromEveryValue) { expect_steps("pn_weight_counter", -2048, 2047); }
TEST(WeightCounter, StopsAtZeroAndThirtyOneWhenUnsigned) {
  expect_steps("pn_weight_counter_5", 0, 31);
}

TEST(WeightCounter, SaturatesWithoutWrapping) {
  logic::Dut counter("pn_weight_counter");
  for (const auto& [start, limit] : {std::pair{0x7fa, 0x7ff}, {0x805, 0x800}}) {
    load_counter(counter, start);
    counter.set("up_i", limit > start ? 1 : 0);
    counter.tick(9);
    EXPECT_EQ(read_unsigned(counter, "count_o"), limit);
    counter.set("up_i", limit > start ? 0 : 1);
    counter.tick(5);
    EXPECT_EQ(read_unsigned(counter, "count_o"), start);
  }
}

}  // namespace
}  // namespace pulsesim::test
