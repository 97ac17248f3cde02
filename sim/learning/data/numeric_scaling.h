// Chooses how a numeric column maps to densities. A chip's noise is a fixed fraction of the full
// range, so values that occupy little of that range cannot be told apart.
#pragma once

#include <span>
#include <vector>

#include "sim/neuron/network/input.h"

namespace pulsesim::learning {

enum class ScalingKind { kLinear, kCompressedTails, kQuantile };

struct NumericScaling {
  ScalingKind kind = ScalingKind::kLinear;
  std::vector<neuron::Breakpoint> breakpoints{};  ///< empty for kLinear
};

/// `sorted_values` is in ascending order, and not constant.
[[nodiscard]] NumericScaling choose_scaling(std::span<const double> sorted_values);

}  // namespace pulsesim::learning
