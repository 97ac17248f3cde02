// Sequential constant propagation and dead-code elimination on the unrolled period.
#pragma once

#include <vector>

#include "sim/logic/lanes/unroll.h"

namespace pulsesim::lanes {

/// Unrolls a period with constants for the registers that are proved, by induction, to start every
/// period at their reset value: counters, and whatever they clear. Throws UnsupportedDesignError if
/// the output changes between steps.
[[nodiscard]] UnrolledPeriod propagate_constants(Graph& graph, const Circuit& circuit,
                                                 const DesignConstraints& constraints);

/// Keeps the output on `clocks` only, the state that they need, and the first `lfsr_size`
/// registers. A register without a reset whose next value depends on the configuration alone is
/// replaced by that value. Throws UnsupportedDesignError if the first period's results depend on
/// power-up state.
void eliminate_dead_code(Graph& graph, UnrolledPeriod& period,
                         const std::vector<std::uint32_t>& clocks, std::size_t lfsr_size);

/// The steps on which the period reads a stream.
[[nodiscard]] std::vector<std::uint32_t> find_sample_points(const Graph& graph,
                                                            const UnrolledPeriod& period,
                                                            const DesignConstraints& constraints);

}  // namespace pulsesim::lanes
