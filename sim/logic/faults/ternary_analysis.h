// Finds the nets that are constant at each phase of a period, by ternary (0, 1, X) simulation.
#pragma once

#include "sim/logic/faults/fault_simulator.h"

namespace pulsesim::faults {

/// Indexed by cycle of the period, then by observed net: the lanes in which that net can be 0, and
/// those in which it can be 1, in any repetition of the period.
struct PossibleValues {
  lanes::Words can_be_low, can_be_high;
};

/// Analyzes the simulation that starts in `state` and repeats the `period` cycles of `inputs`
/// indefinitely. The result is conservative. Requires that asynchronous resets come from inputs,
/// and that `options` has neither broadcast inputs nor a clock.
[[nodiscard]] PossibleValues find_possible_values(const logic::Netlist& netlist,
                                                  const SimulatorOptions& options,
                                                  const lanes::Words& state,
                                                  const lanes::Words& inputs, std::size_t period);

}  // namespace pulsesim::faults
