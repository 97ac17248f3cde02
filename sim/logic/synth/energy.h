// The energy of one clock cycle, from the library's tables and each net's switching activity.
#pragma once

#include <span>

#include "sim/logic/synth/timing.h"

namespace pulsesim::synth {

/// In pJ.
struct CycleEnergy {
  double internal = 0;   ///< inside the cells, their clock pins included
  double switching = 0;  ///< to charge the nets that the cells drive
  double leakage = 0;

  [[nodiscard]] double get_total() const { return internal + switching + leakage; }
};

/// `toggle_rates` has each net's transitions per cycle, which for the clock is 2.
[[nodiscard]] CycleEnergy compute_energy(const CellInstance& instance, const CellLibrary& library,
                                         const Timing& timing, std::span<const double> toggle_rates,
                                         double period_ns);

}  // namespace pulsesim::synth
