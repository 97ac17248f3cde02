// Which inputs of a design are its clock and its resets.
#pragma once

#include "sim/logic/netlist/design.h"

namespace pulsesim::logic {

/// Sets `design.clock` and `design.resets` from `design.spec`, or else infers them from the
/// registers and the port names. Throws InputError if the spec contradicts the netlist.
void resolve_control_ports(Design& design);

}  // namespace pulsesim::logic
