// rngtest rejects good sources no more often than alpha, and still rejects bad ones.
#include <fmt/format.h>

#include <cmath>
#include <functional>
#include <map>

#include "sim/sequence/rng/battery.h"
#include "sim/sequence/rng/p_value.h"
#include "sim/sequence/rng/value_encoding.h"
#include "sim/support/random.h"
#include "tb/harness/command.h"
#include "tb/harness/statistics.h"

namespace pulsesim::test {
namespace {

using DrawValue = std::function<double(SplitMix&)>;

rng::Stream draw_encoded_stream(const DrawValue& draw, std::size_t value_count, SplitMix& random) {
  std::vector<double> values(value_count);
  for (double& value : values) value = draw(random);
  return rng::encode_values(
             "values", values, std::nullopt,
             [](std::size_t, std::string_view message) { return InputError(std::string(message)); })
      .stream;
}

rng::Stream draw_pulse_stream(double density, std::size_t bit_count, SplitMix& random) {
  rng::Stream stream("pulses");
  for (std::size_t bit = 0; bit < bit_count; ++bit) {
    stream.append(random.next_uniform() < density ? 1 : 0, 1);
  }
  return stream;
}

TEST(RngFalseAlarms, FisherPValuesAreThoseOfTheTextbooks) {
  // Fisher's tea-tasting experiment: the counts 0 to 4 occur in 1, 16, 36, 16 and 1 of 70 ways.
  EXPECT_NEAR((rng::ContingencyTable{8, 4, 4, 4}.compute_fisher_p()), 2.0 / 70, 1e-12);
  EXPECT_NEAR((rng::ContingencyTable{8, 4, 4, 1}.compute_fisher_p()), 34.0 / 70, 1e-12);
  EXPECT_EQ((rng::ContingencyTable{8, 4, 4, 2}.compute_fisher_p()), 1);
  // One pulse in each of two streams coincides once in 1,000 times.
  EXPECT_NEAR((rng::ContingencyTable{1000, 1, 1, 1}.compute_fisher_p()), 0.001, 1e-12);
  // The normal limit: the standard deviation is 2,500, and 1.96 of them give 0.05.
  EXPECT_NEAR(
      (rng::ContingencyTable{100'000'000, 50'000'000, 50'000'000, 25'004'900}.compute_fisher_p()),
      0.05, 1e-4);
}

TEST(RngFalseAlarms, SparseStreamsFailNoMoreOftenThanAlpha) {
  constexpr std::uint64_t kTrialCount = 300;
  SplitMix random(1);
  for (const std::string test : {"bit-cross", "bit-auto", "number-cross", "number-auto"}) {
    for (const double density : {0.0005, 0.003, 0.02, 0.997}) {
      const std::size_t bit_count = test == "bit-cross" ? 1000 : 12'000;
      std::uint64_t rejection_count = 0;
      for (std::uint64_t trial = 0; trial < kTrialCount; ++trial) {
        const rng::BatteryResult battery =
            rng::run_battery({draw_pulse_stream(density, bit_count, random),
                              draw_pulse_stream(density, bit_count, random)},
                             {.tests = {test}, .max_lag = 32, .alpha = 0.01});
        rejection_count += battery.count_failures() > 0 ? 1 : 0;
      }
      // A discrete statistic cannot reach alpha exactly.
      EXPECT_TRUE(rejection_count <= kTrialCount / 100 ||
                  fits_binomial(rejection_count, kTrialCount, 0.01))
          << test << " at density " << density << ": " << rejection_count;
    }
  }
}

TEST(RngFalseAlarms, ACopyOfASparseStreamFails) {
  SplitMix random(2);
  const rng::Stream stream = draw_pulse_stream(0.005, 24'000, random);
  EXPECT_EQ(
      rng::run_battery({stream, stream}, {.tests = {"bit-cross", "number-cross"}, .max_lag = 32})
          .count_failures(),
      2U);
}

TEST(RngFalseAlarms, EveryUniformRangeFailsAtTheRateAlpha) {
  constexpr std::uint64_t kTrialCount = 200;
  const auto draw_integers = [](double first, std::uint64_t count, double step = 1) -> DrawValue {
    return [=](SplitMix& r) { return first + step * static_cast<double>(r.next_below(count)); };
  };
  const std::map<std::string, DrawValue> ranges = {
      {"dice", draw_integers(1, 6)},
      {"1 to 256", draw_integers(1, 256)},
      {"0 to 999", draw_integers(0, 1000)},
      {"-50 to 50", draw_integers(-50, 101)},
      {"tens", draw_integers(0, 100, 10)},
      {"below 10^12", draw_integers(0, 1'000'000'000'000)},
      {"truncated hundredths", draw_integers(0, 100, 0.01)},
      {"255ths", draw_integers(0, 256, 1.0 / 255)},
      {"rounded tenths", [](SplitMix& r) { return std::round(10 * r.next_uniform()) / 10; }},
      {"rounded thousandths", [](SplitMix& r) { return std::round(1e3 * r.next_uniform()) / 1e3; }},
      {"-1 to 1", [](SplitMix& r) { return 2 * r.next_uniform() - 1; }}};
  SplitMix random(3);
  for (const auto& [name, draw] : ranges) {
    std::uint64_t rejection_count = 0;
    for (std::uint64_t trial = 0; trial < kTrialCount; ++trial) {
      const rng::BatteryResult battery =
          rng::run_battery({draw_encoded_stream(draw, 2000, random)}, {.max_lag = 8, .alpha = 0.1});
      rejection_count += battery.count_failures() > 0 ? 1 : 0;
    }
    EXPECT_TRUE(fits_binomial(rejection_count, kTrialCount, 0.1)) << name;
  }
}

TEST(RngFalseAlarms, DefectsSurviveTheEncodingOfARange) {
  std::uint64_t state = 1;
  const std::map<std::string, DrawValue> defects = {
      {"chi-squared", [](SplitMix& r) { return std::max(r.next_below(6), r.next_below(6)); }},
      {"repeat", [&](SplitMix&) { return state = state * 11 % 1009; }},
      {"number-auto", [&](SplitMix& r) { return state = (state + r.next_below(3)) % 6; }},
      {"frequency", [](SplitMix& r) { return 2 * r.next_below(128); }}};
  SplitMix random(4);
  for (const auto& [test, draw] : defects) {
    state = 1;
    const rng::Stream stream = draw_encoded_stream(draw, 5000, random);
    EXPECT_EQ(rng::run_battery({stream}, {.tests = {test}, .max_lag = 8}).count_failures(), 1U)
        << test;
  }
}

TEST(RngFalseAlarms, GoodFilesPass) {
  for (const char* arguments : {"rng_1_256.txt", "rng_0_999.txt", "rng_2dp.txt", "rng_dc1.txt",
                                "rng_sparse.csv --column a,b --tests bit-cross"}) {
    EXPECT_EQ(run_json(fmt::format("rngtest \"$SOURCE\"/tb/cases/{}", arguments))["passed"], true);
  }
  EXPECT_THAT(Sandbox().shell("pulsesim rngtest - < \"$SOURCE\"/tb/cases/rng_0_999.txt").err,
              testing::HasSubstr("<stdin>: tested as uniform over the integers from 0 to 999"));
}

TEST(RngLags, EveryRequestedLagIsTested) {
  const std::string command =
      "rngtest \"$SOURCE\"/tb/cases/lag30.csv --column a,b --tests bit-cross --all --lags ";
  for (const std::size_t max_lag : {32, 399}) {
    const nlohmann::json test = run_json(command + std::to_string(max_lag), {}, 1)["tests"][0];
    EXPECT_EQ(test["lag"], 30);
    EXPECT_EQ(test["by_lag"].size(), 2 * max_lag + 1);
  }
  expect_rejection(command + "400", "the bit-cross test has lags up to 399");
}

TEST(RngReport, PrintsCsv) {
  const Sandbox sandbox;
  sandbox.write("=a", "11110000");
  sandbox.write("b", "11001100");
  EXPECT_EQ(sandbox.shell("pulsesim rngtest =a b --tests bit-cross --lags 0 --csv").out,
            "test,stream,second_stream,statistic,lag,scc,p,passed\nbit-cross,'=a,b,0,0,0,1,true\n");
}

}  // namespace
}  // namespace pulsesim::test
