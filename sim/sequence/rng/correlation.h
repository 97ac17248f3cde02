// Correlations of equally long streams.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/sequence/rng/p_value.h"
#include "sim/sequence/rng/stream.h"

namespace pulsesim::rng {

/// A stream with the moments that every correlation needs.
struct CenteredStream {
  explicit CenteredStream(const Stream& source);

  const Stream* stream;
  std::int64_t one_count;
  double density;
  std::vector<std::int16_t> numbers;  ///< minus the integer nearest to their mean
  double mean = 0;                    ///< of `numbers`, as are the next two
  double standard_deviation = 0;
  double kurtosis = 0;
};

/// The table of the bits a[i] and b[i + lag], where both exist.
[[nodiscard]] ContingencyTable count_coincidences(const CenteredStream& a, const CenteredStream& b,
                                                  std::uint64_t lag);

/// Pearson's coefficient of the numbers a[i] and b[i + lag], or 0 if either stream is constant.
[[nodiscard]] double compute_number_correlation(const CenteredStream& a, const CenteredStream& b,
                                                std::uint64_t lag);

/// The p-value of that coefficient, `correlation`, if the streams are independent.
[[nodiscard]] double compute_number_correlation_p(const CenteredStream& a, const CenteredStream& b,
                                                  std::uint64_t lag, double correlation);

/// The stochastic-computing correlation of Alaghi and Hayes: 1 if the pulses overlap as much as
/// their densities allow, -1 if as little, and 0 if an AND gate multiplies them exactly.
[[nodiscard]] double compute_scc(const CenteredStream& a, const CenteredStream& b);

}  // namespace pulsesim::rng
