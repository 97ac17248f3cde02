// Proves that a fault is undetectable, by exhaustive simulation of a miter.
#pragma once

#include "sim/logic/faults/circuit.h"

namespace pulsesim::faults {

/// The maximum number of inputs and flip-flops that a proof enumerates.
constexpr std::size_t kMaxProofInputs = 22;

/// True only if the fault changes no output and no flip-flop's next value, for any inputs and any
/// state. Also false if the miter depends on more than kMaxProofInputs variables, or if only
/// unreachable states would detect the fault.
[[nodiscard]] bool is_redundant(const Circuit& circuit, const Fault& fault);

}  // namespace pulsesim::faults
