#include "sim/sequence/rng/battery.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "sim/sequence/rng/lag_search.h"
#include "sim/sequence/rng/remedy.h"
#include "sim/support/parallel.h"
#include "sim/support/progress.h"
#include "sim/support/text.h"

namespace pulsesim::rng {
namespace {

struct TestInput {
  const CenteredStream& a;
  const CenteredStream& b;  ///< the same object, except in a cross-correlation
  int bin_count;
  std::int64_t max_lag;
  double threshold;
};

TestResult test_goodness_of_fit(std::span<const std::uint64_t> counts,
                                std::span<const double> probabilities) {
  const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
  if (total == 0) return {0, 0};
  double statistic = 0;
  for (std::size_t bin = 0; bin < counts.size(); ++bin) {
    const double expected = total * probabilities[bin];
    statistic += std::pow(static_cast<double>(counts[bin]) - expected, 2) / expected;
  }
  return {statistic, compute_chi_squared_p(statistic, static_cast<int>(counts.size()) - 1)};
}

TestResult test_frequency(const TestInput& input) {
  const double z = (2 * input.a.density - 1) * std::sqrt(input.a.stream->get_bit_count());
  return {input.a.density, compute_normal_p(z)};
}

/// Bins that do not divide 4,096 differ in width, and so in probability.
TestResult test_uniformity(const TestInput& input) {
  const auto get_bin = [&](int number) { return number * input.bin_count / kNumberRange; };
  std::vector<std::uint64_t> counts(input.bin_count);
  std::vector<double> probabilities(input.bin_count);
  for (int number = 0; number < kNumberRange; ++number) {
    probabilities[get_bin(number)] += 1.0 / kNumberRange;
  }
  for (std::size_t index = 0; index < input.a.numbers.size(); ++index) {
    ++counts[get_bin(input.a.stream->get_number(index))];
  }
  return test_goodness_of_fit(counts, probabilities);
}

/// The gaps between numbers in the lowest quarter: of 0 to 9 numbers, or more.
TestResult test_gaps(const TestInput& input) {
  constexpr int kMaxGap = 10;
  std::vector<std::uint64_t> counts(kMaxGap + 1);
  std::vector<double> probabilities(kMaxGap + 1);
  for (int k = 0; k <= kMaxGap; ++k) probabilities[k] = std::pow(0.75, k) / (k < kMaxGap ? 4 : 1);
  int gap = 0;
  for (std::size_t index = 0; index < input.a.numbers.size(); ++index) {
    const bool is_hit = input.a.stream->get_number(index) < kNumberRange / 4;
    counts[gap] += is_hit ? 1 : 0;
    gap = is_hit ? 0 : std::min(gap + 1, kMaxGap);
  }
  return test_goodness_of_fit(counts, probabilities);
}

/// Searches backwards for the last 64 bits, which finds any period shorter than the stream.
TestResult test_repetition(const TestInput& input) {
  const Stream& stream = *input.a.stream;
  const std::uint64_t last = stream.get_bit_count() - 64;
  const std::uint64_t suffix = stream.get_window(last);
  for (std::uint64_t lag = 1; lag <= last; ++lag) {
    if (stream.get_window(last - lag) == suffix) return {1, std::ldexp(lag, -64), lag};
  }
  return {0, 1};
}

TestResult test_bit_lags(const TestInput& input) {
  return test_bit_correlation(input.a, input.b, input.max_lag, input.threshold);
}

TestResult test_number_lags(const TestInput& input) {
  return test_number_correlation(input.a, input.b, input.max_lag, input.threshold);
}

struct TestDescriptor {
  const char* name;
  TestResult (*run)(const TestInput&);
  int lag_unit_bits = 0;  ///< 0 if the test has no lags
  bool is_pairwise = false;
  std::uint64_t min_bit_count = kMinNumbers * kNumberBits;
};

constexpr TestDescriptor kTests[] = {
    {"frequency", test_frequency},
    {"chi-squared", test_uniformity},
    {"gap", test_gaps},
    {"repeat", test_repetition},
    {"bit-auto", test_bit_lags, 1},
    {"number-auto", test_number_lags, kNumberBits},
    {"bit-cross", test_bit_lags, 1, true, 1},
    {"number-cross", test_number_lags, kNumberBits, true},
};

struct TestTask {
  const TestDescriptor* test;
  std::size_t a;  ///< stream indices
  std::size_t b;
};

void check_length(const TestDescriptor& test, const Stream& stream, int bin_count,
                  std::uint64_t max_lag) {
  constexpr int kMinNumbersPerBin = 5;
  const std::uint64_t min_bit_count = std::max<std::uint64_t>(
      test.min_bit_count,
      test.run == test_uniformity ? kMinNumbersPerBin * bin_count * kNumberBits : 0);
  if (stream.get_bit_count() < min_bit_count) {
    throw SettingError(fmt::format("{} has {} bits, and the {} test needs {}", stream.get_name(),
                                   format_grouped(stream.get_bit_count()), test.name,
                                   format_grouped(min_bit_count)),
                       Remedy::kTestBitCrossOnly);
  }
  if (test.lag_unit_bits == 0) return;
  const std::uint64_t length = stream.get_bit_count() / test.lag_unit_bits;
  if (max_lag < length) return;
  throw SettingError(
      fmt::format("{} is too short for lag {}: the {} test has lags up to {}", stream.get_name(),
                  format_grouped(max_lag), test.name, format_grouped(length - 1)),
      Remedy::kLimitLags);
}

std::vector<TestTask> plan_tasks(std::size_t stream_count, const BatterySettings& settings) {
  if (stream_count > kMaxStreams) {
    throw InputError(fmt::format("the limit is {} streams", kMaxStreams));
  }
  std::vector<TestTask> tasks;
  for (const TestDescriptor& test : kTests) {
    if (!std::ranges::contains(settings.tests, test.name)) continue;
    for (std::size_t a = 0; a < stream_count; ++a) {
      if (!test.is_pairwise) tasks.push_back({&test, a, a});
      for (std::size_t b = a + 1; test.is_pairwise && b < stream_count; ++b) {
        tasks.push_back({&test, a, b});
      }
    }
  }
  if (tasks.empty()) throw InputError("a cross-correlation needs two streams");
  return tasks;
}

}  // namespace

std::vector<std::string> get_test_names() {
  std::vector<std::string> names;
  for (const TestDescriptor& test : kTests) names.emplace_back(test.name);
  return names;
}

std::size_t BatteryResult::count_failures() const {
  return std::ranges::count_if(results, [this](const TestResult& r) { return is_failure(r); });
}

BatteryResult run_battery(std::vector<Stream> streams, const BatterySettings& settings) {
  const Stream& shortest = *std::ranges::min_element(streams, {}, &Stream::get_bit_count);
  const std::vector<TestTask> tasks = plan_tasks(streams.size(), settings);
  const auto task_count = static_cast<double>(tasks.size());
  BatteryResult battery{
      shortest.get_bit_count(),
      settings.max_lag.value_or(std::min(kDefaultMaxLag, shortest.get_bit_count() - 1)),
      std::vector<TestResult>(tasks.size()),
      compute_union_probability(1 / task_count, settings.alpha)};
  for (const TestTask& task : tasks) {
    check_length(*task.test, shortest, settings.bin_count, battery.max_lag);
  }
  std::vector<CenteredStream> centered;
  for (Stream& stream : streams) {
    stream.truncate(battery.bit_count);
    centered.emplace_back(stream);
  }

  Progress progress("testing", task_count);
  const double estimated_seconds =
      task_count * static_cast<double>(battery.bit_count * (battery.max_lag + 32)) * 5e-12;
  run_workers(tasks.size(), estimated_seconds, [&](WorkQueue& queue) {
    while (const auto index = queue.try_pop()) {
      const auto [test, a, b] = tasks[*index];
      TestResult& result = battery.results[*index] =
          test->run({centered[a], centered[b], settings.bin_count,
                     static_cast<std::int64_t>(battery.max_lag), battery.threshold});
      result.test = test->name;
      result.streams = {streams[a].get_name()};
      if (test->is_pairwise) result.streams.push_back(streams[b].get_name());
      progress.advance(1);
    }
  });
  return battery;
}

}  // namespace pulsesim::rng
