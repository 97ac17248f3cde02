#include "sim/support/statistics.h"

#include <gtest/gtest.h>

namespace pulsesim::test {
namespace {

TEST(Statistics, VarianceSurvivesALargeOffset) {
  RunningStatistics statistics;
  statistics.add_sample(1e9 + 4);
  EXPECT_FALSE(statistics.get_standard_error());
  for (const double value : {7, 13, 16}) statistics.add_sample(1e9 + value);
  EXPECT_EQ(statistics.get_mean(), 1e9 + 10);
  EXPECT_NEAR(statistics.get_variance().value_or(0), 30, 1e-6);
  EXPECT_NEAR(statistics.get_standard_error().value_or(0), std::sqrt(7.5), 1e-6);
}

TEST(Statistics, QuantilesAreThoseOfTheTables) {
  EXPECT_NEAR(compute_normal_quantile(0.975), 1.959964, 1e-6);
  EXPECT_NEAR(compute_normal_cdf(-1), 0.158655, 1e-6);
  EXPECT_NEAR(compute_student_t_quantile(0.975, 1), 12.7062, 1e-4);
  EXPECT_NEAR(compute_student_t_quantile(0.995, 10), 3.1693, 1e-4);
}

}  // namespace
}  // namespace pulsesim::test
