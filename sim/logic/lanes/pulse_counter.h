// Instrumentation: adds the host's pulse counter to a period, so that it is compiled with the rest.
#pragma once

#include "sim/logic/lanes/unroll.h"

namespace pulsesim::lanes {

/// Appends a counter of `bit_count` bits to the state, and a mask for each of `pulses`. The counter
/// adds each pulse where its mask is high. Returns the counter's variables.
Lits add_pulse_counter(Graph& graph, UnrolledPeriod& period, const Lits& pulses,
                       unsigned bit_count);

}  // namespace pulsesim::lanes
