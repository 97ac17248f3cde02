// The SystemC engine: a board module and a host module, connected by signals.
#pragma once

#include "sim/neuron/board/job.h"
#include "sim/support/progress.h"

namespace pulsesim::neuron {

/// Elaborates the job's board once, in a kernel of its own, and runs every pattern on it.
Counts count_with_systemc(const Job& job, Progress& progress);

}  // namespace pulsesim::neuron
