// Starts a clock-by-clock simulation shortly before a late clock, without simulating all before it.
//
// A chip forgets everything but its PRBS state within its settling time. So a board that is reset
// to the PRBS states of the restart clock converges to the state of the whole run, if its chips
// receive the right pulses meanwhile. Without loops they do, layer by layer. With loops, the pulses
// are recorded by the default engine and forced onto the wires.
#pragma once

#include <cstdint>

#include "sim/neuron/board/job.h"

namespace pulsesim::neuron {

struct Restart {
  std::uint64_t clock = 0;  ///< the clock of the whole run that becomes clock 0
  Seeds seeds;
  std::uint64_t forced_samples = 0;  ///< from `clock` on; 0 on a board without loops
};

/// A restart after which every signal is exact from `exact_clock` on. It is the job's own start if
/// that clock is early, or if the lane engine is unavailable.
[[nodiscard]] Restart plan_restart(const Job& job, std::uint64_t exact_clock);

/// The pulses to force for one pattern: [instance * forced_samples + sample].
[[nodiscard]] Counts record_forced_pulses(const Job& job, std::size_t pattern,
                                          const Restart& restart);

}  // namespace pulsesim::neuron
