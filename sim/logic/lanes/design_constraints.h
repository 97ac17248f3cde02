// All that the staging compiler is told about a design, besides its gates.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace pulsesim::lanes {

struct DesignConstraints {
  std::string reset;   ///< the pin; asynchronous and active low
  std::string output;  ///< the one pin that is observed
  std::string lfsr;    ///< a suffix of the name of the register that a seed sets

  std::vector<std::string> port;      ///< pins that, after loading, repeat every two clocks
  std::vector<std::string> settings;  ///< pins that are constant in each instance
  std::vector<std::string> levels;    ///< pins that are constant in each pattern
  std::vector<std::string> streams;   ///< pins that carry the outputs of other designs

  unsigned period_clocks = 2;  ///< the clocks to unroll; even
  /// Outputs and streams change only on clocks that one of these divides.
  std::vector<unsigned> step_clocks;
  /// If not 0, the output is counted on the last of every `pulse_clocks` clocks.
  unsigned pulse_clocks = 0;
  /// The clocks of a period on which the output is needed. If empty, those on which this design
  /// reads its streams.
  std::vector<std::uint32_t> sample_points{};

  bool is_step(unsigned clock) const {
    return std::ranges::any_of(step_clocks, [&](unsigned step) { return clock % step == 0; });
  }
};

}  // namespace pulsesim::lanes
