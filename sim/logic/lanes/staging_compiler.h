// The pass pipeline from a netlist and its constraints to a StagedDesign.
#pragma once

#include <functional>
#include <string>

#include "sim/logic/lanes/design_constraints.h"
#include "sim/logic/lanes/staged_design.h"
#include "sim/logic/netlist/netlist.h"

namespace pulsesim::lanes {

/// Receives a stage's program after each pass. `name` is like "pattern.2-bdd_resynthesis".
using PassObserver = std::function<void(const std::string& name, const Program& program)>;

/// The result has two-input operations. Throws UnsupportedDesignError if an assumption cannot be
/// proved.
[[nodiscard]] StagedDesign compile_design(const logic::Netlist& netlist,
                                          const DesignConstraints& constraints,
                                          const PassObserver& observer = {});

/// The same design with three-input operations, for AVX-512.
[[nodiscard]] StagedDesign remap_to_ternary(StagedDesign design);

/// Random simulation: whether the programs leave the same memory, in 4,096 trials.
[[nodiscard]] bool are_equivalent(const Program& a, const Program& b);

}  // namespace pulsesim::lanes
