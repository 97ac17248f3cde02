// Each block's mean and variance over its input range, against formulas derived here.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "sim/neuron/curve/codes.h"
#include "tb/rtl/blocks/block_harness.h"

namespace pulsesim::neuron::curve {
namespace {

struct Moments {
  double mean = 0;
  double variance = 0;    ///< of one sample
  double neighbours = 0;  ///< the covariance of two successive samples
};

Moments unipolar(double x) { return {x, x * (1 - x)}; }
Moments bipolar(double x) { return {x, 1 - x * x}; }
Moments dual(double up, double down) { return {up - down, up + down - (up - down) * (up - down)}; }
double up(double x) { return std::max(x, 0.0); }
double down(double x) { return std::max(-x, 0.0); }
Moments dual(double x) { return dual(up(x), down(x)); }
Moments scaled(Moments m, double samples) { return {m.mean, m.variance / samples}; }

/// Successive products share one pulse, whose square has the mean `power`.
Moments squarer(double a, double power) {
  return {a * a, power * power - std::pow(a, 4), a * a * power - std::pow(a, 4)};
}

constexpr double kSelect = 0.3;
double mix(double a, double b) { return kSelect * a + (1 - kSelect) * b; }

/// The blocks whose samples are independent, or nearly so.
std::map<std::string, Moments> get_expected_moments(double a, double b) {
  return {
      {"unipolar_encoder", unipolar(a)},
      {"bipolar_encoder", bipolar(a)},
      {"dual_encoder", dual(a)},
      {"unipolar_decoder", scaled(unipolar(a), 256)},
      {"bipolar_decoder", scaled(bipolar(a), 256)},
      {"dual_decoder", scaled(dual(a), 256)},
      {"unipolar_inverter", unipolar(1 - a)},
      {"bipolar_inverter", bipolar(-a)},
      {"dual_inverter", dual(-a)},
      {"unipolar_multiplier", unipolar(a * b)},
      {"bipolar_multiplier", bipolar(a * b)},
      {"dual_multiplier", dual(a * b)},
      {"unipolar_squarer", squarer(a, a)},
      {"bipolar_squarer", squarer(a, 1)},
      {"dual_squarer", squarer(a, std::abs(a))},
      {"unipolar_weighted_adder", unipolar(mix(a, b))},
      {"bipolar_weighted_adder", bipolar(mix(a, b))},
      {"dual_weighted_adder", dual(mix(up(a), up(b)), mix(down(a), down(b)))},
      {"dual_adder", dual((up(a) * (1 - down(b)) + up(b) * (1 - down(a))) / 2,
                          (down(a) * (1 - up(b)) + down(b) * (1 - up(a))) / 2)},
      {"n_input_adder", unipolar((a + 4 * b) / 5)},
      {"m_of_n_adder", unipolar((a + 2 * b) / 3)},
      {"unipolar_integrator", unipolar(a)},
      {"bipolar_integrator", bipolar(a)},
      {"dual_integrator", dual(a)},
      {"bipolar_sum_integrator", {(a + b) / 2, (bipolar(a).variance + bipolar(b).variance) / 4}},
      {"dual_sum_integrator", {a + b, dual(a).variance + dual(b).variance}},
  };
}

/// Starts the block afresh at each point of a grid that takes in the ends of its range.
template <class Check>
void for_each_operand(const std::string& name, Check check) {
  const Block& block = find_block(name);
  BlockHarness harness(block);
  const bool has_b = harness.has_pin("b_i") || harness.has_pin("terms_i");
  const auto value = [&](double share) {
    return block.code == Code::kUnipolar ? share : 2 * share - 1;
  };
  std::uint64_t seed = 0;
  for (const double a : {0.0, 0.125, 0.5, 0.6875, 1.0}) {
    for (const double b : has_b ? std::vector{0.0, 0.25, 0.8, 1.0} : std::vector{0.0}) {
      const Operands in{value(a), value(b), name == "dual_adder" ? 0.5 : kSelect, 3};
      SCOPED_TRACE(testing::Message() << name << " at a = " << in.a << ", b = " << in.b);
      harness.start(in, ++seed);
      check(harness, in, block.ideal(in));
    }
  }
}

/// The mean of `count` readings, and their variance about `centre`.
template <class Read>
Moments observe(int count, double centre, Read read) {
  Moments seen;
  for (int n = 0; n < count; ++n) {
    const double reading = read();
    seen.mean += reading / count;
    seen.variance += (reading - centre) * (reading - centre) / count;
  }
  return seen;
}

TEST(Blocks, StreamsHaveTheirMeanAndVariance) {
  for (const auto& entry : get_expected_moments(0, 0)) {
    for_each_operand(entry.first, [&](BlockHarness& harness, const Operands& in, double ideal) {
      const Moments one = get_expected_moments(in.a, in.b).at(entry.first);
      EXPECT_NEAR(ideal, one.mean, 1e-12);
      const int length = harness.get_sample_clocks() == 1 ? 16 : 1;
      const int count = length == 1 ? 1000 : 4000;
      const double variance = (one.variance + 2 * one.neighbours * (length - 1) / length) / length;
      const Moments seen = observe(count, one.mean, [&] { return harness.measure_mean(length); });
      EXPECT_NEAR(seen.mean, one.mean, 5 * std::sqrt(variance / count) + 1e-9);
      // Five standard errors, with the kurtosis of 7 that the sparsest of these streams has.
      EXPECT_NEAR(seen.variance, variance,
                  5 * variance * std::sqrt((length == 1 ? 2.0 : 6.0) / count) + 1e-9);
    });
  }
}

TEST(Blocks, InsertionAndRemovalAreExactUntilTheRangeEnds) {
  constexpr int kClocks = 200'000;
  for (const std::string name : {"insertion_adder", "bipolar_insertion_adder", "subtractor"}) {
    for_each_operand(name, [&](BlockHarness& harness, const Operands& in, double ideal) {
      const double exact =
          name == "subtractor" ? up(in.a - in.b) : std::clamp(in.a + in.b, -1.0, 1.0);
      const auto noise = name == "bipolar_insertion_adder" ? bipolar : unipolar;
      const double variance = (noise(in.a).variance + noise(in.b).variance) / kClocks;
      EXPECT_NEAR(ideal, exact, 1e-12);
      EXPECT_NEAR(harness.measure_mean(kClocks), exact, 5 * std::sqrt(variance) + 2.0 / kClocks);
    });
  }
}

TEST(Blocks, AveragesHaveTheirMeanAndVariance) {
  // The ADDIE's count is binomial. An exponential average with no noise of its own has a variance
  // of 1 / (2 x 256 - 1) of its input's, to which the rate multiplier's ripple adds under a count.
  const std::map<std::string, int> pulses = {
      {"addie", 256}, {"rate_addie", 511}, {"moving_average", 32}};
  constexpr int kCount = 1500;
  for (const auto& entry : pulses) {
    for_each_operand(entry.first, [&](BlockHarness& harness, const Operands& in, double ideal) {
      const double variance = unipolar(in.a).variance / entry.second;
      const Moments seen =
          observe(kCount, in.a, [&] { return harness.measure_mean(500), harness.measure_mean(1); });
      EXPECT_EQ(ideal, in.a);
      EXPECT_NEAR(seen.mean, in.a, 6 * std::sqrt(variance / kCount) + 1e-5);
      EXPECT_NEAR(seen.variance, variance, 0.2 * variance + 1e-7);
    });
  }
}

TEST(Blocks, SquareRootSettlesAtTheRoot) {
  for_each_operand("square_root", [](BlockHarness& harness, const Operands& in, double ideal) {
    EXPECT_NEAR(ideal * ideal, in.a, 1e-12);
    EXPECT_NEAR(harness.measure_mean(500'000), ideal, 0.005);  // a count is 0.004
  });
}

TEST(Blocks, SigmoidAloneBends) {
  const Block& block = find_block("sigmoid");
  BlockHarness harness(block);
  for (const auto& [in, out] : {std::pair{0.2, 0.87}, {0.5, 0.56}, {0.8, 0.20}}) {
    harness.start({in}, 1);
    EXPECT_NEAR(block.ideal({in}), out, 0.01);
    EXPECT_NEAR(harness.measure_mean(20'000), block.ideal({in}), 5 * 0.5 / std::sqrt(20'000));
  }
}

TEST(Blocks, UnboundedCodesConvertBothWays) {
  EXPECT_EQ(unbounded_unipolar_density(5, 5), 0.5);
  EXPECT_EQ(unbounded_bipolar_density(0, 5), 0.5);
  for (const double x : {1e-3, 0.7, 12.0, 1e4}) {
    EXPECT_NEAR(unbounded_unipolar_value(unbounded_unipolar_density(x, 5), 5), x, 1e-9 * x);
    for (const double y : {x, -x}) {
      const double p = (y - 5 + std::sqrt(y * y + 25)) / (2 * y);
      EXPECT_NEAR(unbounded_bipolar_density(y, 5), p, 1e-9);
      EXPECT_NEAR(unbounded_bipolar_value(p, 5), y, 1e-6 * x);
    }
  }
}

}  // namespace
}  // namespace pulsesim::neuron::curve
