// pn_plus_config and pn_activation: the plus chip's settings, and the level that they make.
#include <algorithm>
#include <array>
#include <cmath>

#include "tb/rtl/modules/drive.h"

namespace pulsesim::test {
namespace {

int get_table_point(const logic::Signal& points, int index) {
  int point = 0;
  for (int bit = 0; bit < 12; ++bit) point |= points.get_bit(12 * index + bit) ? 1 << bit : 0;
  return point;
}

TEST(PlusConfig, EachAddressHoldsItsOwnField) {
  logic::Dut config("pn_plus_config");
  std::array<int, 32> words{};
  std::array<int, 32> points{};
  const auto write = [&](int addr, int value, bool enabled = true) {
    config.set("write_i", enabled ? 1 : 0);
    config.set("addr_i", addr);
    config.set("value_i", value);
    config.tick();
    constexpr std::array<int, 5> kMasks = {0xfff, 0xf, 0xf, 0xff, 0x1f};
    if (enabled && addr >= 17 && addr <= 21) words[addr] = value & kMasks[addr - 17];
    if (enabled && addr == 22 && words[21] < 17) points[words[21]] = value;
    words[22] = points[words[21]];
  };
  for (int index = 0; index < 17; ++index) {
    write(21, index);
    write(22, 0);
  }
  for (int addr = 17; addr <= 20; ++addr) write(addr, 0);

  SplitMix random(1);
  for (int trial = 0; trial < 5000; ++trial) {
    const int addr =
        static_cast<int>(trial % 2 == 0 ? random.next_below(32) : 21 + random.next_below(2));
    write(addr, static_cast<int>(random.next_below(4096)), random.next_below(4) != 0);
    ASSERT_EQ(read_unsigned(config, "value_o"), words[addr]) << "address " << addr;
    ASSERT_EQ(read_unsigned(config, "used_o"), words[17] + 4096 * words[18]);
    ASSERT_EQ(read_unsigned(config, "window_o"), words[19]);
    ASSERT_EQ(read_unsigned(config, "gain_o"), words[20]);
    for (int k = 0; k < 17; ++k) ASSERT_EQ(get_table_point(config["points_o"], k), points[k]) << k;
  }
}

TEST(Activation, InterpolatesAnyTableAndHoldsAtItsEnds) {
  logic::Dut activation("pn_activation");
  const logic::Signal& pins = activation["points_i"];
  SplitMix random(1);
  for (int table = 0; table < 20; ++table) {
    for (int bit = 0; bit < 17 * 12; ++bit) {
      const bool steepest = bit / 12 % 2 == table;
      pins.set_bit(bit, table < 2 ? steepest : (random() & 1) != 0);
    }
    for (int trial = 0; trial < 500; ++trial) {
      const int mean = static_cast<std::int16_t>(random()) >> random.next_below(8);
      const int gain = static_cast<int>(random.next_below(256) >> random.next_below(4));
      activation.set("mean_i", mean);
      activation.set("gain_i", gain);
      activation.tick(5);

      const double v = 8 * (mean / 1024.0) * (gain / 64.0);
      const double place = std::clamp(std::floor(32 * (v + 8) + 0.5), 0.0, 511.0) / 32;
      const int left = static_cast<int>(place);
      const double along = place - left;
      const double level =
          (1 - along) * get_table_point(pins, left) + along * get_table_point(pins, left + 1);
      ASSERT_EQ(read_unsigned(activation, "level_o"), std::floor(level)) << mean << " x " << gain;
    }
  }
}

}  // namespace
}  // namespace pulsesim::test
