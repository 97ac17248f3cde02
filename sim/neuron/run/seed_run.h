// One run of a network with one seed: the part of simulate() that makes jobs and stores counts.
#pragma once

#include "sim/neuron/run/simulate.h"

namespace pulsesim::neuron {

/// Ignores RunSettings::engine and repeats. It fills RunResult::replica_winners only where it can
/// do so by resampling its own batches.
[[nodiscard]] RunResult run_one_seed(const Network& network, const Patterns& patterns,
                                     const RunSettings& settings, Engine& engine,
                                     Progress& progress, const JobObserver& observer = {});

}  // namespace pulsesim::neuron
