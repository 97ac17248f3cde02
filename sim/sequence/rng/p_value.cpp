#include "sim/sequence/rng/p_value.h"

#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <ranges>

#include "sim/support/statistics.h"

namespace pulsesim::rng {
namespace {

double compute_log_factorial(std::int64_t n) {
  int sign = 0;
  return lgamma_r(static_cast<double>(n) + 1, &sign);  // std::lgamma writes a global variable
}

/// The distribution of the coincidence count, for n bits of which a and b are ones.
struct Hypergeometric {
  std::int64_t n;
  std::int64_t a;
  std::int64_t b;

  std::int64_t get_minimum() const { return std::max<std::int64_t>(a + b - n, 0); }
  std::int64_t get_maximum() const { return std::min(a, b); }

  double compute_log_probability(std::int64_t k) const {
    const auto f = compute_log_factorial;
    return f(a) + f(n - a) + f(b) + f(n - b) - f(n) - f(k) - f(a - k) - f(b - k) - f(n - a - b + k);
  }

  /// P(k + 1) / P(k).
  double compute_ratio(std::int64_t k) const {
    return static_cast<double>(a - k) * static_cast<double>(b - k) /
           (static_cast<double>(k + 1) * static_cast<double>(n - a - b + k + 1));
  }

  /// The sum from k outwards, in the direction `step`, which is 1 or -1.
  double sum_tail(std::int64_t k, int step) const {
    if (k < get_minimum() || k > get_maximum()) return 0;
    double term = std::exp(compute_log_probability(k));
    double sum = term;
    for (; k != (step > 0 ? get_maximum() : get_minimum()) && term > 1e-10 * sum; k += step) {
      term *= step > 0 ? compute_ratio(k) : 1 / compute_ratio(k - 1);
      sum += term;
    }
    return sum;
  }
};

}  // namespace

double compute_normal_p(double z) { return 2 * compute_normal_cdf(-std::abs(z)); }

double compute_chi_squared_p(double statistic, int degrees_of_freedom) {
  namespace policies = boost::math::policies;
  // For a tiny statistic Boost divides by a gamma function that may overflow: 0 is then right.
  using Policy = policies::policy<policies::promote_double<false>,
                                  policies::overflow_error<policies::ignore_error>>;
  const double shape = degrees_of_freedom / 2.0;
  const double lower = boost::math::gamma_p(shape, statistic / 2, Policy());
  return 2 * std::min(lower, boost::math::gamma_q(shape, statistic / 2, Policy()));
}

double compute_union_probability(double event_count, double p) {
  return -std::expm1(event_count * std::log1p(-p));
}

double ContingencyTable::compute_correlation() const {
  const auto n = static_cast<double>(bit_count);
  const auto a = static_cast<double>(first_one_count);
  const auto b = static_cast<double>(second_one_count);
  const double deviation = std::sqrt(a * (n - a) * b * (n - b));
  return deviation > 0 ? (n * static_cast<double>(coincidence_count) - a * b) / deviation : 0;
}

double ContingencyTable::compute_fisher_p() const {
  const Hypergeometric distribution{bit_count, first_one_count, second_one_count};
  const auto mode = static_cast<std::int64_t>(static_cast<double>(first_one_count + 1) *
                                              static_cast<double>(second_one_count + 1) /
                                              static_cast<double>(bit_count + 2));
  if (coincidence_count == mode) return 1;
  const int step = coincidence_count > mode ? 1 : -1;

  // The opposite tail starts at the first count that is no likelier. Equal probabilities may differ
  // by their rounding error, which grows with log(n!).
  const double cutoff = distribution.compute_log_probability(coincidence_count) + 1e-9 +
                        1e-15 * compute_log_factorial(bit_count);
  const std::int64_t reach =
      step > 0 ? mode - distribution.get_minimum() : distribution.get_maximum() - mode;
  const auto distances = std::views::iota(std::int64_t{0}, reach + 1);
  const auto first = std::ranges::partition_point(distances, [&](std::int64_t distance) {
    return distribution.compute_log_probability(mode - step * distance) > cutoff;
  });
  const auto distance = static_cast<std::int64_t>(first - distances.begin());
  return std::min(1.0, distribution.sum_tail(coincidence_count, step) +
                           distribution.sum_tail(mode - step * distance, -step));
}

}  // namespace pulsesim::rng
