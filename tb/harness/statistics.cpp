#include "tb/harness/statistics.h"

#include <boost/math/distributions/binomial.hpp>

namespace pulsesim::test {

testing::AssertionResult fits_binomial(std::uint64_t ones, std::uint64_t trials, double p) {
  constexpr double kTail = 0.5e-6;
  const auto n = static_cast<double>(trials);
  const boost::math::binomial distribution(n, p);
  const bool certain = p == 0 || p == 1;
  const double lowest = certain ? n * p : quantile(distribution, kTail);
  const double highest = certain ? n * p : quantile(complement(distribution, kTail));
  const auto count = static_cast<double>(ones);
  if (count >= lowest && count <= highest) return testing::AssertionSuccess();
  return testing::AssertionFailure() << ones << " of " << trials << " is outside " << lowest
                                     << " to " << highest << ", the bounds for p = " << p;
}

}  // namespace pulsesim::test
