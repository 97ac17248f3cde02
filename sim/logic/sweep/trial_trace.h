// The waveform of one trial of a sweep.
#pragma once

#include "sim/logic/netlist/design.h"
#include "sim/logic/sweep/stimulus.h"
#include "sim/logic/trace/trace_file.h"

namespace pulsesim::sweep {

/// Repeats trial `trial` of point `point`, both from 0, with the inputs that it has in run_sweep.
/// The trace's clocks count the reset and warm-up cycles too. `size_advice` ends the message that
/// rejects a trace for its size.
void write_trial_trace(const logic::Design& design, const Stimulus& stimulus, std::size_t point,
                       std::uint64_t trial, const logic::TraceRequest& request,
                       const std::string& size_advice);

}  // namespace pulsesim::sweep
