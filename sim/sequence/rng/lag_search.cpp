#include "sim/sequence/rng/lag_search.h"

#include <algorithm>
#include <cmath>

#include "sim/support/error.h"
#include "sim/support/statistics.h"

namespace pulsesim::rng {
namespace {

double get_lag_threshold(const TestResult& result, double threshold) {
  return compute_union_probability(1 / static_cast<double>(result.by_lag.size()), threshold);
}

/// `correlate(earlier, later, lag)` returns the coefficient, and `compute_p(earlier, later, lag,
/// coefficient)` its p-value.
TestResult search_lags(const CenteredStream& a, const CenteredStream& b, std::int64_t length,
                       std::int64_t max_lag, double threshold, const auto& correlate,
                       const auto& compute_p) {
  TestResult result;
  result.first_lag = &a != &b ? -max_lag : 1;
  std::vector<double> z_scores;
  for (std::int64_t lag = result.first_lag; lag <= std::max(max_lag, result.first_lag); ++lag) {
    throw_if_interrupted();
    result.by_lag.push_back(lag < 0 ? correlate(b, a, -lag) : correlate(a, b, lag));
    z_scores.push_back(std::abs(result.by_lag.back()) * std::sqrt(length - std::abs(lag)));
  }

  // A p-value costs more than a coefficient, so only the candidates for the lowest get one.
  constexpr double kCandidateZ = 3;
  const double min_z = std::min(kCandidateZ, std::ranges::max(z_scores));
  double best_z = -1;
  for (std::size_t index = 0; index < z_scores.size(); ++index) {
    if (z_scores[index] < min_z) continue;
    const std::int64_t lag = result.first_lag + static_cast<std::int64_t>(index);
    const double r = result.by_lag[index];
    const double p = lag < 0 ? compute_p(b, a, -lag, r) : compute_p(a, b, lag, r);
    if (p > result.p || (p == result.p && z_scores[index] <= best_z)) continue;
    best_z = z_scores[index];
    result.p = p;
    result.statistic = r;
    result.lag = lag;
  }
  result.p = compute_union_probability(static_cast<double>(z_scores.size()), result.p);
  result.limit =
      -compute_normal_quantile(get_lag_threshold(result, threshold) / 2) / std::sqrt(length);
  return result;
}

/// Raises the normal approximation's `limit` to the smallest coefficient that the exact test
/// rejects. For sparse streams that is far higher.
double find_exact_limit(ContingencyTable table, double limit, double lag_threshold) {
  const auto n = static_cast<double>(table.bit_count);
  const auto a = static_cast<double>(table.first_one_count);
  const auto b = static_cast<double>(table.second_one_count);
  const std::int64_t max_count = std::min(table.first_one_count, table.second_one_count);
  table.coincidence_count =
      std::llround((a * b + limit * std::sqrt(a * (n - a) * b * (n - b))) / n);
  for (; table.coincidence_count <= max_count; ++table.coincidence_count) {
    if (table.compute_fisher_p() < lag_threshold) return table.compute_correlation();
  }
  return 1;
}

}  // namespace

TestResult test_bit_correlation(const CenteredStream& a, const CenteredStream& b,
                                std::int64_t max_lag, double threshold) {
  const auto bit_count = static_cast<std::int64_t>(a.stream->get_bit_count());
  TestResult result = search_lags(
      a, b, bit_count, max_lag, threshold,
      [](const CenteredStream& earlier, const CenteredStream& later, std::uint64_t lag) {
        return count_coincidences(earlier, later, lag).compute_correlation();
      },
      [](const CenteredStream& earlier, const CenteredStream& later, std::uint64_t lag, double) {
        return count_coincidences(earlier, later, lag).compute_fisher_p();
      });
  result.limit = find_exact_limit({bit_count, a.one_count, b.one_count, 0}, result.limit,
                                  get_lag_threshold(result, threshold));
  if (&a != &b) result.scc = compute_scc(a, b);
  return result;
}

TestResult test_number_correlation(const CenteredStream& a, const CenteredStream& b,
                                   std::int64_t max_lag, double threshold) {
  return search_lags(a, b, std::ssize(a.numbers), max_lag, threshold, compute_number_correlation,
                     compute_number_correlation_p);
}

}  // namespace pulsesim::rng
