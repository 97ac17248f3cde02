// Sample statistics, and the distributions that confidence intervals need.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>

namespace pulsesim::inline support {

/// Mean and variance by Welford's online algorithm.
class RunningStatistics {
 public:
  void add_sample(double value) {
    const double deviation = value - mean_;
    mean_ += deviation / static_cast<double>(++count_);
    squared_deviation_sum_ += deviation * (value - mean_);
  }

  [[nodiscard]] std::uint64_t get_count() const { return count_; }

  /// 0 without samples.
  [[nodiscard]] double get_mean() const { return mean_; }

  /// The unbiased sample variance. It needs two samples, as do the next two functions.
  [[nodiscard]] std::optional<double> get_variance() const {
    if (count_ < 2) return std::nullopt;
    return squared_deviation_sum_ / static_cast<double>(count_ - 1);
  }

  [[nodiscard]] std::optional<double> get_standard_deviation() const {
    return get_variance().transform([](double variance) { return std::sqrt(variance); });
  }

  /// The standard error of the mean, for independent samples.
  [[nodiscard]] std::optional<double> get_standard_error() const {
    return get_variance().transform(
        [this](double variance) { return std::sqrt(variance / static_cast<double>(count_)); });
  }

 private:
  std::uint64_t count_ = 0;
  double mean_ = 0;
  double squared_deviation_sum_ = 0;
};

/// P(Z <= z) for a standard normal Z.
[[nodiscard]] double compute_normal_cdf(double z);

/// The inverse of compute_normal_cdf(), for 0 < probability < 1: 1.96 at 0.975.
[[nodiscard]] double compute_normal_quantile(double probability);

/// The same for Student's t distribution, with degrees_of_freedom > 0.
[[nodiscard]] double compute_student_t_quantile(double probability, double degrees_of_freedom);

}  // namespace pulsesim::inline support
