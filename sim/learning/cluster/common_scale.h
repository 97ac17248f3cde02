// Distances are meaningful in the data's units only if all inputs have one scale.
#pragma once

#include "sim/neuron/network/patterns.h"

namespace pulsesim::learning {

/// Widens each linear input's range about its middle to the widest, and recomputes the levels.
/// Returns that span, which is a density of 1 in the data's units.
double apply_common_scale(std::vector<neuron::Input>& inputs, neuron::Patterns& patterns);

}  // namespace pulsesim::learning
