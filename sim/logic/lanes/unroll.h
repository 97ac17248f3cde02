// Time-frame expansion: unrolls the clocks of one period into combinational logic.
#pragma once

#include <vector>

#include "sim/logic/lanes/circuit.h"

namespace pulsesim::lanes {

/// A whole period as one step. The configuration registers are inputs, not state.
struct UnrolledPeriod {
  Registers state;  ///< the LFSR first
  Lits config;      ///< in the order of the buffer kConfig
  Lits levels;
  std::vector<Lits> streams;  ///< [clock][pin]; the same variables until the next step
  Lits outputs;               ///< by clock; kFalse where it is not observed
  Lits masks;                 ///< see add_pulse_counter

  /// The next state and the outputs.
  [[nodiscard]] Lits get_roots() const;
  void apply(Rewrite& rewrite);
};

/// `initial_state` has each state register's value at the start of the period: its variable, or a
/// constant. It becomes Register::current.
[[nodiscard]] UnrolledPeriod unroll(Graph& graph, const Circuit& circuit,
                                    const DesignConstraints& constraints,
                                    const Lits& initial_state);

}  // namespace pulsesim::lanes
