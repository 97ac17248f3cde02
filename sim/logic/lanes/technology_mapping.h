// Technology mapping: covers a block's gates with operations. In the result every load precedes
// every store, and an output that only keeps its value has no store.
#pragma once

#include "sim/logic/lanes/logic_block.h"

namespace pulsesim::lanes {

/// One AND, OR, XOR or AND-NOT for each gate. Each value is kept in whichever polarity needs no
/// inverter, so only an output can cost one.
[[nodiscard]] Program map_to_binary(const Graph& graph, const LogicBlock& block);

/// Three-input lookup tables, chosen from priority cuts by area flow.
[[nodiscard]] Program map_to_ternary(const Graph& graph, const LogicBlock& block);

}  // namespace pulsesim::lanes
