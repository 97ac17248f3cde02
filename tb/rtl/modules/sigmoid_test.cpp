// pn_sigmoid.
#include <algorithm>
#include <bitset>

#include "tb/harness/statistics.h"
#include "tb/rtl/modules/drive.h"

namespace pulsesim::test {
namespace {

using Sample = std::bitset<80>;  // bit i is clock i

/// Out, after one sample of these random bits and one in which the sum carries the bits of `sum`.
bool run_sample(logic::Dut& sigmoid, const Sample& random, int sum) {
  sigmoid.reset();
  for (int clock = 0; clock < 160; ++clock, sigmoid.tick()) {
    sigmoid.set("random_i", clock < 80 && random[clock] ? 1 : 0);
    sigmoid.set("sum_i", clock >= 80 && clock < 92 ? get_bit(sum, 91 - clock) : 0);
    EXPECT_FALSE(sigmoid["out_o"].get_bit(0)) << "clock " << clock;
  }
  return sigmoid["out_o"].get_bit(0);
}

/// One step from 16 ends above 2048 if it is up.
Sample measured_e_sequence(logic::Dut& sigmoid) {
  Sample ups;
  for (int i = 0; i < 80; ++i) ups[i] = run_sample(sigmoid, Sample().set(i), 2048);
  return ups;
}

TEST(Sigmoid, WalksByAnESequence) {
  logic::Dut sigmoid("pn_sigmoid");
  const Sample ups = measured_e_sequence(sigmoid);
  EXPECT_EQ(ups.count(), 42U);
  for (int shift = 2; shift < 80; shift += 2) {
    int correlation = 0;
    for (int i = 0; i + shift < 80; ++i) correlation += ups[i] == ups[i + shift] ? 1 : -1;
    EXPECT_EQ(correlation, 0) << "shift " << shift;
  }
}

TEST(Sigmoid, ComparesTheWalkFollowedBySevenZerosAndStopsAtZeroAndThirtyOne) {
  logic::Dut sigmoid("pn_sigmoid");
  const Sample ups = measured_e_sequence(sigmoid);
  for (int steps = -38; steps <= 42; ++steps) {
    Sample random;
    for (int i = 0; static_cast<int>(random.count()) < std::abs(steps); ++i) {
      random[i] = ups[i] == (steps > 0);
    }
    const int walk = std::clamp(16 + steps, 0, 31) * 128;
    for (const int sum : {0, std::max(walk - 1, 0), walk, walk + 1, 4095}) {
      ASSERT_EQ(run_sample(sigmoid, random, sum), walk > sum) << steps << " steps against " << sum;
    }
  }
}

TEST(Sigmoid, BendsWhenTheSumIsFreshOnEveryClock) {
  constexpr int kSamples = 4000;
  logic::Dut sigmoid("pn_sigmoid");
  SplitMix random(1);
  // As in the thesis's Figure 6.42. The densities are an independent model's, to two places.
  for (const auto& [in, out] : {std::pair{0.2, 0.87}, {0.5, 0.56}, {0.8, 0.20}}) {
    sigmoid.reset();
    int ones = 0;
    for (int clock = 0; clock < 80 * (kSamples + 2); ++clock, sigmoid.tick()) {
      sigmoid["random_i"].set(random() & 1);
      sigmoid["sum_i"].set(random.next_uniform() < in ? 1 : 0);
      if (clock % 80 == 0) ones += read_unsigned(sigmoid, "out_o");
    }
    EXPECT_TRUE(fits_binomial(ones, kSamples, out)) << "input " << in;
  }
}

}  // namespace
}  // namespace pulsesim::test
