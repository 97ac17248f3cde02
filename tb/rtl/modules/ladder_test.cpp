// pn_constant_encoders, pn_ladder and pn_summer: the mean of 17 streams.
#include <array>
#include <bit>

#include "tb/rtl/modules/drive.h"

namespace pulsesim::test {
namespace {

/// Table 6.1 of the thesis, decimal column: 1/2 first.
constexpr std::array<int, 16> kConstants = {2048, 1365, 1024, 819, 683, 585, 512, 455,
                                            410,  372,  341,  315, 293, 273, 256, 241};

TEST(ConstantEncoders, PulseUpToTheConstantsOfTable61) {
  logic::Dut encoders("pn_constant_encoders");
  encoders.reset();
  for (int count = -1; count < 4096; ++count) {
    const auto random = [count](int i) { return (count + 257 * i) & 0xfff; };
    run_frame(encoders, [&](int bit) {
      std::uint64_t bits = 0;
      for (int i = 0; i < 16; ++i) bits |= get_bit(random(i), bit) << i;
      encoders.set("phase_i", 11 - bit);
      encoders.set("random_i", bits);
    });
    for (int i = 0; i < 16; ++i) {
      ASSERT_EQ(encoders["fraction_o"].get_bit(i), count >= 0 && kConstants[i] >= random(i))
          << "1/" << i + 2 << " against " << random(i);
    }
  }
}

TEST(Ladder, RaisesExactlyOneOutputAndEachWithProbabilityOneSeventeenth) {
  logic::Dut ladder("pn_ladder");
  std::array<double, 17> density{};
  for (int fractions = 0; fractions < 1 << 16; ++fractions) {
    ladder.set("fraction_i", fractions);
    const unsigned select = read_unsigned(ladder, "select_o");
    ASSERT_EQ(std::popcount(select), 1) << fractions;
    double p = 1;
    for (int k = 2; k <= 17; ++k) p *= get_bit(fractions, k - 2) != 0 ? 1.0 / k : 1 - 1.0 / k;
    density[std::countr_zero(select)] += p;
  }
  for (const double p : density) EXPECT_NEAR(p, 1.0 / 17, 1e-12);
}

TEST(Summer, PassesOnlyTheSelectedTerm) {
  logic::Dut summer("pn_summer");
  for (int selected = 0; selected < 17; ++selected) {
    summer.set("select_i", 1 << selected);
    for (int odd_one = 0; odd_one < 17; ++odd_one) {
      summer.set("terms_i", 1 << odd_one);
      EXPECT_EQ(summer["sum_o"].get_bit(0), odd_one == selected);
      summer.set("terms_i", ~(1 << odd_one));
      EXPECT_EQ(summer["sum_o"].get_bit(0), odd_one != selected);
    }
  }
}

}  // namespace
}  // namespace pulsesim::test
