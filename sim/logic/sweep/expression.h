// Ideal functions of a design's inputs.
#pragma once

#include <string>
#include <vector>

#include "sim/logic/sweep/stimulus.h"

namespace pulsesim::sweep {

/// The value of a muparser expression at each point. Its variables are the inputs that have a
/// level. Throws InputError with the position of an error.
[[nodiscard]] std::vector<double> evaluate_expression(const std::string& expression,
                                                      const Stimulus& stimulus);

}  // namespace pulsesim::sweep
