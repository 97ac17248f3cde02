// Which nets can affect which, through gates and flip-flops.
#pragma once

#include <vector>

#include "sim/logic/netlist/netlist.h"

namespace pulsesim::logic {

/// By net: whether it is one of these, or has a path to one. Clock pins are not followed.
std::vector<bool> compute_fanin_cone(const Netlist& netlist, const Netlist::Bus& ends);

/// By net: whether it is one of these, or has a path from one.
std::vector<bool> compute_fanout_cone(const Netlist& netlist, const Netlist::Bus& starts);

}  // namespace pulsesim::logic
