// pn_prbs and pn_tap_offs. A set of stages is a polynomial in the delay D: stage i is D^(i - 1).
#include <array>

#include "tb/rtl/modules/drive.h"

namespace pulsesim::test {
namespace {

constexpr std::uint32_t kPeriod = 134'217'727;  // 7 x 73 x 262,657
constexpr std::uint32_t kPolynomial = 1 | 1 << 22 | 1 << 25 | 1 << 26 | 1 << 27;

std::uint32_t multiply_polynomials(std::uint32_t a, std::uint32_t b) {
  std::uint32_t product = 0;
  for (; b != 0; b >>= 1) {
    product ^= a * (b & 1);
    a = a << 1 ^ kPolynomial * get_bit(a, 26);
  }
  return product;
}

/// The stages whose XOR is stage 1 delayed by this many clocks.
std::uint32_t compute_delay_taps(std::uint32_t clocks) {
  if (clocks == 0) return 1;
  const std::uint32_t half = compute_delay_taps(clocks / 2);
  return multiply_polynomials(multiply_polynomials(half, half), 1 + clocks % 2);
}

TEST(Prbs, StepsAsInTheThesis) {
  logic::Dut prbs("pn_prbs");
  for (int round = 0; round < 2; ++round) {
    prbs.reset();
    EXPECT_EQ(prbs.get("stages_o"), 0x7ffffffU);
    prbs.tick();
    EXPECT_EQ(prbs.get("stages_o"), 0x7fffffeU);
    prbs.tick(49);
    EXPECT_EQ(prbs.get("stages_o"), 0x680003fU);
  }
}

TEST(Prbs, FollowsAPolynomialOfMaximalPeriod) {
  EXPECT_EQ(compute_delay_taps(kPeriod), 1U);
  for (const std::uint32_t prime : {7, 73, 262'657})
    EXPECT_NE(compute_delay_taps(kPeriod / prime), 1U);

  logic::Dut prbs("pn_prbs");
  prbs.reset();
  for (int clock = 0; clock < 1000; ++clock) {
    const std::uint64_t before = prbs.get("stages_o");
    prbs.tick();
    const std::uint64_t after = prbs.get("stages_o");
    ASSERT_EQ(after >> 1, before % (1U << 26));
    ASSERT_EQ(__builtin_parityll((before << 1 | (after & 1)) & kPolynomial), 0);
  }
}

TEST(TapOffs, AreTheSameSequenceAtEvenlySpacedDelays) {
  constexpr std::array<std::uint32_t, 38> kDelays = {
      134217725, 130626074, 127185986, 123715169, 120154227, 116588254, 113083448, 109525598,
      105963906, 102367221, 98958771,  95412980,  91735132,  88296624,  84705420,  81217649,
      77691185,  74161500,  70704516,  67088841,  63517207,  60014097,  56541727,  52957801,
      49428929,  45867257,  42302594,  38881010,  35364998,  31747628,  28270754,  24691811,
      21246971,  17638799,  14060949,  10502570,  7027376,   3565717};
  logic::Dut taps("pn_tap_offs");
  SplitMix random(1);
  for (int k = 0; k < 38; ++k) {
    EXPECT_NEAR(kDelays[k], kPeriod - k * 3'532'045.0, 100'000) << "tap-off " << k + 1;
    const std::uint32_t stages = compute_delay_taps(kDelays[k]);
    for (int trial = 0; trial < 100; ++trial) {
      const std::uint32_t state = trial < 27 ? 1U << trial : random();
      taps.set("stages_i", state);
      ASSERT_EQ(taps["random_o"].get_bit(k), __builtin_parity(state & stages) != 0)
          << "tap-off " << k + 1;
    }
  }
}

}  // namespace
}  // namespace pulsesim::test
