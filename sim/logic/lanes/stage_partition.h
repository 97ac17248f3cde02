// Binding-time analysis and loop-invariant code motion: assigns each gate to the earliest stage
// that knows its inputs.
#pragma once

#include "sim/logic/lanes/staged_design.h"
#include "sim/logic/lanes/unroll.h"

namespace pulsesim::lanes {

/// Fills in the stages `prepare`, `shared`, `instance` and `pattern`, with unoptimised programs.
/// The period's outputs and streams are written and read at design.sample_points.
void partition_stages(Graph& graph, UnrolledPeriod period, StagedDesign& design);

/// One clock of the configuration registers.
[[nodiscard]] Stage make_load_stage(const Graph& graph, const Circuit& circuit);

}  // namespace pulsesim::lanes
