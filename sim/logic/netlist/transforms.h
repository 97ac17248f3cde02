// Structural transformations of a netlist.
#pragma once

#include <optional>

#include "sim/logic/netlist/netlist.h"

namespace pulsesim::logic {

/// Sorts the gates topologically. If they form a loop, returns a net on it and changes nothing.
std::optional<Netlist::Net> sort_gates(Netlist& netlist);

}  // namespace pulsesim::logic
