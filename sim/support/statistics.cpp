#include "sim/support/statistics.h"

#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <numbers>

namespace pulsesim::inline support {

using DoublePolicy = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

double compute_normal_cdf(double z) { return 0.5 * std::erfc(-z / std::numbers::sqrt2); }

double compute_normal_quantile(double probability) {
  return quantile(boost::math::normal_distribution<double, DoublePolicy>(), probability);
}

double compute_student_t_quantile(double probability, double degrees_of_freedom) {
  return quantile(boost::math::students_t_distribution<double, DoublePolicy>(degrees_of_freedom),
                  probability);
}

}  // namespace pulsesim::inline support
