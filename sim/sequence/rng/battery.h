// The tests of Appendix B of Glover (1995), with p-values and a family-wise error rate.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/sequence/rng/stream.h"

namespace pulsesim::rng {

constexpr std::uint64_t kMinNumbers = 1000;
constexpr std::size_t kMaxStreams = 128;
constexpr std::uint64_t kDefaultMaxLag = 32;

[[nodiscard]] std::vector<std::string> get_test_names();

struct BatterySettings {
  std::vector<std::string> tests = get_test_names();
  /// Default: kDefaultMaxLag, or every lag that a shorter stream has.
  std::optional<std::uint64_t> max_lag;
  int bin_count = 64;
  double alpha = 0.01;  ///< the probability that a perfect source fails at least one test
};

struct TestResult {
  double statistic = 0;
  double p = 1;
  std::optional<std::int64_t> lag{};  ///< of the most significant correlation, or of a repeat
  std::vector<double> by_lag{};       ///< every correlation, from `first_lag` on
  std::int64_t first_lag = 0;
  double limit = 0;  ///< a correlation of about this size fails
  std::optional<double> scc{};
  std::string test{};
  std::vector<std::string> streams{};
};

struct BatteryResult {
  std::uint64_t bit_count = 0;      ///< of each stream
  std::uint64_t max_lag = 0;        ///< of every correlation test
  std::vector<TestResult> results;  ///< grouped by test
  double threshold = 0;             ///< a lower p fails

  [[nodiscard]] bool is_failure(const TestResult& result) const { return result.p < threshold; }
  [[nodiscard]] std::size_t count_failures() const;
};

/// Tests each stream and each pair, all truncated to the length of the shortest. Throws InputError
/// if that is too short for a test or for `max_lag`, or if no test applies.
[[nodiscard]] BatteryResult run_battery(std::vector<Stream> streams,
                                        const BatterySettings& settings);

}  // namespace pulsesim::rng
