// The single stuck-at fault model.
#pragma once

#include <cstddef>

#include "sim/logic/netlist/netlist.h"

namespace pulsesim::faults {

struct Fault {
  logic::Netlist::Net net = 0;
  bool value = false;  ///< the level at which `net` is stuck
};

/// A fault in one lane of a simulation.
struct Injection {
  Fault fault;
  std::size_t lane = 0;
};

}  // namespace pulsesim::faults
