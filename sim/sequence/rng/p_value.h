// Two-sided p-values of the battery's statistics.
#pragma once

#include <cstdint>

namespace pulsesim::rng {

[[nodiscard]] double compute_normal_p(double z);

/// Twice the nearer tail, since too good a fit is suspect too.
[[nodiscard]] double compute_chi_squared_p(double statistic, int degrees_of_freedom);

/// The probability that at least one of `event_count` independent events of probability p occurs:
/// Sidak's correction. With 1 / event_count it is its own inverse.
[[nodiscard]] double compute_union_probability(double event_count, double p);

/// The 2 x 2 contingency table of two equally long bit sequences.
struct ContingencyTable {
  std::int64_t bit_count = 0;
  std::int64_t first_one_count = 0;
  std::int64_t second_one_count = 0;
  std::int64_t coincidence_count = 0;  ///< positions at which both are 1

  /// Pearson's coefficient, or 0 if either sequence is constant.
  [[nodiscard]] double compute_correlation() const;

  /// Fisher's exact test: the probability, for independent sequences with these numbers of ones, of
  /// a coincidence count that is no likelier than this one.
  [[nodiscard]] double compute_fisher_p() const;
};

}  // namespace pulsesim::rng
