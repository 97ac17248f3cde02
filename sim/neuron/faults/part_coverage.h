// The fault coverage of a built-in part's tests.
#pragma once

#include <cstdint>
#include <string>

#include "sim/logic/faults/coverage.h"

namespace pulsesim::neuron {

struct CoverageSettings {
  int run_length = 512;               ///< a chip: the frames for which a routine counts a stream
  std::size_t cycle_count = 250'000;  ///< any other part: the length of its random test
  std::uint64_t seed = 0;
};

/// `part` is one of Dut::get_module_names(). A chip gets the test program, with the thesis's bench
/// routines as the baseline. Any other part gets random vectors.
[[nodiscard]] faults::Coverage measure_part_coverage(const std::string& part,
                                                     const CoverageSettings& settings);

}  // namespace pulsesim::neuron
