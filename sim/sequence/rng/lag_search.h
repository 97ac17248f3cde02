// The correlation tests: each finds the lag with the lowest p-value, and corrects it for the number
// of lags. At a positive lag `b` is the later. If `a` and `b` are one object, the lags start at 1.
#pragma once

#include "sim/sequence/rng/battery.h"
#include "sim/sequence/rng/correlation.h"

namespace pulsesim::rng {

/// `max_lag` is below the bit count. `threshold` is the p-value that TestResult::limit refers to.
[[nodiscard]] TestResult test_bit_correlation(const CenteredStream& a, const CenteredStream& b,
                                              std::int64_t max_lag, double threshold);

/// The same for the 12-bit numbers.
[[nodiscard]] TestResult test_number_correlation(const CenteredStream& a, const CenteredStream& b,
                                                 std::int64_t max_lag, double threshold);

}  // namespace pulsesim::rng
