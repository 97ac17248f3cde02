#include <fmt/format.h>

#include <cmath>
#include <map>
#include <numeric>

#include "sim/logic/dut/dut.h"
#include "sim/neuron/modules/rtl_source.h"
#include "sim/sequence/rng/battery.h"
#include "sim/sequence/rng/correlation.h"
#include "sim/sequence/rng/sources.h"
#include "sim/support/random.h"
#include "tb/harness/command.h"
#include "tb/harness/statistics.h"

namespace pulsesim::test {
namespace {

nlohmann::json find_result(const nlohmann::json& battery, const std::string& test) {
  for (const nlohmann::json& result : battery["tests"]) {
    if (result["test"] == test) return result;
  }
  throw std::out_of_range(test);
}

TEST(Rng, ChiSquaredTailsAreThoseOfTheTables) {
  EXPECT_NEAR(rng::compute_chi_squared_p(15.9872, 10), 2 * 0.10, 1e-5);
  EXPECT_NEAR(rng::compute_chi_squared_p(2.5582, 10), 2 * 0.01, 1e-5);
  EXPECT_NEAR(rng::compute_chi_squared_p(76.1538, 50), 2 * 0.01, 1e-5);
  EXPECT_EQ(rng::compute_chi_squared_p(1e10, 4095), 0);
  EXPECT_EQ(rng::compute_chi_squared_p(0, 4095), 0);
  EXPECT_EQ(rng::compute_chi_squared_p(1e-9, 4095), 0);
}

TEST(Rng, AGoodSourceFailsAtTheStatedRate) {
  constexpr std::uint64_t kTrials = 2000;
  rng::BatterySettings settings;
  settings.alpha = 0.1;
  settings.bin_count = 51;
  std::map<std::string, std::array<std::uint64_t, 3>> counts_below_p;  // p of 0.05, 0.5, and any
  std::uint64_t rejected = 0;
  for (std::uint64_t seed = 0; seed < kTrials; ++seed) {
    const std::vector sources = {neuron::make_random_source("mersenne-twister", seed, 0),
                                 neuron::make_random_source("mersenne-twister", seed, 1)};
    const rng::BatteryResult battery = rng::run_battery(rng::draw_streams(sources, 3000), settings);
    rejected += battery.count_failures() > 0 ? 1 : 0;
    for (const rng::TestResult& result : battery.results) {
      auto& counts = counts_below_p[result.test];
      counts = {counts[0] + (result.p < 0.05), counts[1] + (result.p < 0.5), counts[2] + 1};
    }
  }
  EXPECT_TRUE(fits_binomial(rejected, kTrials, 0.1));
  ASSERT_EQ(counts_below_p.size(), 8U);
  for (const auto& [test, counts] : counts_below_p) {
    const double probability = test == "repeat" ? 0 : 1;
    EXPECT_TRUE(fits_binomial(counts[0], counts[2], 0.05 * probability)) << test;
    EXPECT_TRUE(fits_binomial(counts[1], counts[2], 0.5 * probability)) << test;
  }
}

TEST(Rng, TheChipsTapOffsPassAloneAndInEveryPair) {
  const nlohmann::json battery = run_json("rngtest");
  EXPECT_EQ(battery["passed"], true);
  EXPECT_EQ(battery["tests"].size(), 38U * 6 + 703 * 2);
}

TEST(Rng, TapOffStreamsAreThoseOfTheRtlClockByClock) {
  const std::vector<rng::Stream> streams = rng::draw_streams(
      {neuron::make_random_source("taps", 0), neuron::make_random_source("tap:38", 0)}, 1000);
  logic::Dut prbs("pn_prbs");
  logic::Dut tap_offs("pn_tap_offs");
  prbs.reset();
  for (std::uint64_t clock = 0; clock < 12'000; ++clock, prbs.tick()) {
    tap_offs.set("stages_i", prbs.get("stages_o"));
    std::uint64_t outputs = 0;
    for (int k = 0; k < 38; ++k) outputs |= streams[k].get_window(clock) >> 63 << k;
    ASSERT_EQ(outputs, tap_offs.get("random_o")) << clock;
  }
  EXPECT_EQ(streams[38].get_words(), streams[37].get_words());
}

TEST(Rng, TheLimitOfOneCorrelationIsTheNormalQuantile) {
  const nlohmann::json battery =
      run_json("rngtest --source lcg,mlcg --tests number-cross --lags 0 --numbers 10000");
  EXPECT_NEAR(battery["tests"][0]["limit"].get<double>(), 2.5758 / 100, 1e-6);
}

TEST(Rng, GoodGeneratorsPass) {
  EXPECT_EQ(run_json("rngtest --source prbs,lfsr:32,lcg,mlcg,combined-mlcg,lagged-fibonacci,"
                     "add-with-carry,subtract-with-borrow")["passed"],
            true);
}

TEST(Rng, BadSourcesAreRejectedForTheirDefect) {
  EXPECT_EQ(find_result(run_json("rngtest --source middle-square", {}, 1), "chi-squared")["passed"],
            false);
  EXPECT_EQ(find_result(run_json("rngtest --source fibonacci", {}, 1), "gap")["passed"], false);
  EXPECT_EQ(find_result(run_json("rngtest --source lfsr:20", {}, 1), "repeat")["lag"], 1'048'575);
  for (const auto& [sources, lag] : {std::pair{"stage:2,stage:7", 5}, {"prbs,tap:1", -2}}) {
    const auto copy = find_result(
        run_json(fmt::format("rngtest --numbers 2000 --source {}", sources), {}, 1), "bit-cross");
    EXPECT_EQ(copy["lag"], lag);
    EXPECT_NEAR(copy["statistic"].get<double>(), 1, 0.001);
  }
}

TEST(Rng, MiddleSquareFollowsTheWorkedExample) {
  const rng::Stream stream =
      rng::draw_streams({neuron::make_random_source("middle-square", 0)}, 4)[0];
  int offset = 0;
  for (const int digits : {4199, 6316, 8918, 5307})
    EXPECT_EQ(stream.get_number(offset++), digits * 4096 / 10'000);
}

TEST(Rng, CorrelationsAreThoseOfDirectSums) {
  SplitMix random(3);
  std::array<std::vector<double>, 2> bits;
  std::vector<rng::Stream> streams = {rng::Stream("a"), rng::Stream("b")};
  for (int s = 0; s < 2; ++s) {
    while (bits[s].size() < 12'007) {
      const bool bit = random.next_uniform() < 0.3 + 0.4 * s;
      bits[s].push_back(bit);
      streams[s].append(bit, 1);
    }
  }
  const auto pearson = [&](std::size_t width, std::size_t lag) {
    std::array<std::vector<double>, 2> x;
    const std::size_t n = bits[0].size() / width;
    for (int s = 0; s < 2; ++s) {
      x[s].resize(n);
      for (std::size_t i = 0; i < n * width; ++i)
        x[s][i / width] = 2 * x[s][i / width] + bits[s][i];
      const double mean = std::accumulate(x[s].begin(), x[s].end(), 0.0) / n;
      for (double& value : x[s]) value -= mean;
    }
    const auto mean_product = [&](int s, int t, std::size_t k) {
      return std::inner_product(x[t].begin() + k, x[t].end(), x[s].begin(), 0.0) / (n - k);
    };
    return mean_product(0, 1, lag) / std::sqrt(mean_product(0, 0, 0) * mean_product(1, 1, 0));
  };
  const rng::CenteredStream a(streams[0]);
  const rng::CenteredStream b(streams[1]);
  for (const std::size_t lag : {0, 1, 63, 64, 65}) {
    // They differ in how the few elements past the overlap count in the means.
    EXPECT_NEAR(rng::count_coincidences(a, b, lag).compute_correlation(), pearson(1, lag),
                1e-12 + 4e-4 * std::sqrt(lag))
        << lag;
    EXPECT_NEAR(rng::compute_number_correlation(a, b, lag), pearson(12, lag), 1e-4) << lag;
  }
}

TEST(Rng, SccIsOneForMostOverlapAndMinusOneForLeast) {
  const Sandbox sandbox;
  sandbox.write("a", "11110000");
  for (const auto& [b, scc] : {std::pair{"11000000", 1.0},
                               {"00000011", -1.0},
                               {"11001100", 0.0},
                               {"11100001", 0.5},
                               {"1,1,0,0,1,1,1,1", -1.0},
                               {"11111111", 0.0}}) {
    sandbox.write("b", b);
    EXPECT_EQ(run_json("rngtest a b --tests bit-cross", sandbox)["tests"][0]["scc"], scc) << b;
  }
}

TEST(Rng, RawBitsAreThoseOfTheRegister) {
  std::string expected(100'001, '\0');
  std::uint32_t stages = 0x7ffffff;
  for (std::size_t n = 0; n < 8 * expected.size(); ++n) {
    expected[n / 8] = static_cast<char>(expected[n / 8] * 2 + (stages & 1));
    stages = stages << 1 | ((stages >> 21 ^ stages >> 24 ^ stages >> 25 ^ stages >> 26) & 1);
  }
  const Sandbox sandbox;
  EXPECT_TRUE(sandbox.shell("pulsesim rngtest --raw - | head -c 100001").out == expected);
  EXPECT_EQ(sandbox.shell("pulsesim rngtest --raw bits --bytes 100001").status, 0);
  EXPECT_TRUE(sandbox.read("bits") == expected);
}

TEST(Rng, EveryFormOfFileGivesTheSameResults) {
  const Sandbox sandbox;
  const rng::Stream stream = rng::draw_streams({neuron::make_random_source("mlcg", 0)}, 2000)[0];
  std::map<std::string, std::string> files = {{"whole", "\xef\xbb\xbfMy numbers\r\n\r\n"},
                                              {"table", "n;Value\n"}};
  for (std::uint64_t n = 0; n < stream.get_number_count(); ++n) {
    files["bits"] += fmt::format("{:012b}\n", stream.get_number(n));
    files["whole"] += fmt::format("{}\r\n", stream.get_number(n));
    files["line"] += fmt::format("{}, ", stream.get_number(n));
    files["fractions"] += fmt::format("{:e}\n", (stream.get_number(n) + 0.5) / 4096);
    files["table"] += fmt::format("{};{}\n", n, stream.get_number(n));
  }
  for (const auto& [name, text] : files) sandbox.write(name, text);
  sandbox.shell("pulsesim rngtest --source mlcg --raw bytes --bytes 5000");
  const auto p_values = [&](const std::string& arguments) {
    nlohmann::json tests = run_json("rngtest " + arguments, sandbox)["tests"];
    for (nlohmann::json& test : tests) test.erase("streams");
    return tests;
  };
  const nlohmann::json expected = p_values("--source mlcg --numbers 2000");
  for (const char* file : {"bits", "whole", "line", "fractions", "table --column value",
                           "bytes --binary --numbers 2000"}) {
    EXPECT_EQ(p_values(file), expected) << file;
  }
  EXPECT_EQ(sandbox.shell("pulsesim rngtest whole --width 13 --plot a.svg").status, 1);
  EXPECT_THAT(sandbox.read("a.svg"), testing::HasSubstr("bit-auto"));
}

TEST(Rng, AConstantStreamIsRejected) {
  const Sandbox sandbox;
  for (const char bit : {'0', '1'}) {
    sandbox.write("a", std::string(12'000, bit));
    for (const nlohmann::json& test :
         run_json("rngtest a a", sandbox, 1).at("tests").get<std::vector<nlohmann::json>>()) {
      EXPECT_EQ(test["passed"], test.contains("lag") && test["test"] != "repeat") << test;
    }
  }
}

TEST(Rng, ReportsTheCauseOfABadFileOrOption) {
  const Sandbox sandbox;
  for (const auto& [text, cause] : std::map<std::string, std::string>{
           {"", "no values"},
           {"12\n1x\n", "f:2:1"},
           {"a,b\n1,0\n0,0\n", "--column"},
           {"0.5\n7\n", "from 0 to 1"},
           {"1,5 2,25 3,5", "f:1:2: this comma may be a decimal comma"},
           {"0101", "has 4 bits"},
           {"1\t20\n2\t30\n", "--column"},
           {std::string(9, '\0'), "--binary"}}) {
    sandbox.write("f", text);
    expect_rejection("rngtest f", cause, sandbox);
  }
  sandbox.write("f", "5\n-3\n");
  expect_rejection("rngtest f --width 4", "f:2:1", sandbox);
  expect_rejection("rngtest f --plot f", "this is an input", sandbox);
  expect_rejection("rngtest missing --binary", "cannot read");
  expect_rejection("rngtest --source tap:39", "tap:1 to tap:38");
  expect_rejection("rngtest --source dice", "middle-square");
  expect_rejection("rngtest --source lcg --tests bit-cross", "two streams");
  expect_rejection("rngtest --source taps --raw -", "one stream");
  expect_rejection("rngtest --numbers 1e8", "38 streams allow");
}

}  // namespace
}  // namespace pulsesim::test
