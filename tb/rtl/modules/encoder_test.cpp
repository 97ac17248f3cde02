// The modules that encode a number as pulses: pn_comparator, pn_serializer, pn_serial_encoder,
// pn_weight and pn_weight_encoder.
#include <algorithm>

#include "tb/rtl/modules/drive.h"

namespace pulsesim::test {
namespace {

/// Two 12-bit numbers that agree down to a random bit, or altogether.
std::pair<int, int> make_close_pair(SplitMix& random) {
  const int x = static_cast<int>(random.next_below(4096));
  return {x, x ^ static_cast<int>(random.next_below(1 << random.next_below(13)))};
}

TEST(Comparator, OrdersEveryPrefixAndHoldsTheResult) {
  logic::Dut comparator("pn_comparator");
  comparator.reset();
  SplitMix random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const auto [x, y] = make_close_pair(random);
    for (int bit = 11; bit >= 0; --bit, comparator.tick()) {
      comparator.set("clear_i", bit == 0 ? 1 : 0);
      comparator.set("x_i", get_bit(x, bit));
      comparator.set("y_i", get_bit(y, bit));
      ASSERT_EQ(comparator["less_o"].get_bit(0), x >> (bit + 1) < y >> (bit + 1));
      ASSERT_EQ(comparator["greater_o"].get_bit(0), x >> (bit + 1) > y >> (bit + 1));
      ASSERT_EQ(comparator["less_now_o"].get_bit(0), x >> bit < y >> bit);
      ASSERT_EQ(comparator["greater_now_o"].get_bit(0), x >> bit > y >> bit);
    }
  }
}

TEST(Comparator, ResetClearsEitherResultWithoutAClock) {
  logic::Dut comparator("pn_comparator");
  for (const auto& [pin, output] : {std::pair{"x_i", "greater_o"}, {"y_i", "less_o"}}) {
    comparator.reset();
    comparator.set(pin, 1);
    comparator.tick();
    comparator.set(pin, 0);
    EXPECT_EQ(read_unsigned(comparator, output), 1);
    comparator.set("rst_ni", 0);
    EXPECT_EQ(read_unsigned(comparator, output), 0);
  }
}

TEST(Serializer, SendsTheValueAtTheEndOfAFrameDuringTheNext) {
  logic::Dut serializer("pn_serializer");
  for (int value = 0; value <= 4096; ++value) {
    int sent = 0;
    run_frame(serializer, [&](int bit) {
      serializer.set("value_i", bit == 0 ? value : ~value);
      sent |= read_unsigned(serializer, "bit_o") << bit;
    });
    ASSERT_TRUE(value == 0 || sent == value - 1) << value - 1 << " went as " << sent;
  }
}

TEST(SerialEncoder, PulsesForAFrameWhenTheValueReachesTheRandomNumber) {
  logic::Dut encoder("pn_serial_encoder");
  encoder.reset();
  SplitMix random(2);
  bool pulse = false;
  for (int count = 0; count < 2000; ++count) {
    const auto pair = count == 0 ? std::pair{4095, 0} : make_close_pair(random);
    run_frame(encoder, [&](int bit) {
      encoder.set("value_i", get_bit(pair.first, bit));
      encoder.set("random_i", get_bit(pair.second, bit));
      ASSERT_EQ(encoder["pulse_o"].get_bit(0), pulse) << "frame " << count;
    });
    if (HasFailure()) return;
    pulse = count > 0 && pair.first >= pair.second;  // the first frame has no number
  }
}

TEST(Weight, SendsItsCountPlusHalfTheRange) {
  logic::Dut weight("pn_weight");
  for (int start = -2048; start <= 2047 - 11; start += 5) {
    weight.set("value_i", start);
    weight.set("up_i", 1);
    run_frame(weight, [&](int bit) { weight.set("load_i", bit == 11 ? 1 : 0); });
    weight.set("up_i", 0);
    int sent = 0;
    run_frame(weight, [&](int bit) { sent |= read_unsigned(weight, "bit_o") << bit; });
    ASSERT_EQ(sent, start + 10 + 2048);
    ASSERT_EQ(read_signed(weight, "weight_o"), std::max(start + 11 - 12, -2048));
  }
}

TEST(WeightEncoder, PulsesWhenTheWeightPlusHalfTheRangeReachesTheRandomNumber) {
  logic::Dut encoder("pn_weight_encoder");
  SplitMix random(3);
  for (int trial = 0; trial < 500; ++trial) {
    const auto [offset, threshold] = make_close_pair(random);
    encoder.set("value_i", offset - 2048);
    for (const char* pin : {"load_i", "enable_i"}) encoder.set(pin, 1);
    encoder.set("restart_ni", 0);
    encoder.tick(2);  // the first loads the weight, and the second takes it
    encoder.set("restart_ni", 1);

    // Either pin alone must load nothing.
    const int step = trial % 4 < 2 ? 1 : -1;
    encoder.set(trial % 2 == 0 ? "load_i" : "enable_i", 0);
    encoder.set("up_i", step > 0 ? 1 : 0);
    for (int bit = 11; bit >= 0; --bit, encoder.tick()) {
      encoder.set("random_i", get_bit(threshold, bit));
    }
    ASSERT_EQ(encoder["pulse_o"].get_bit(0), offset >= threshold)
        << offset << " against " << threshold;
    ASSERT_EQ(read_signed(encoder, "weight_o"), std::clamp(offset + 12 * step, 0, 4095) - 2048);
  }
}

}  // namespace
}  // namespace pulsesim::test
