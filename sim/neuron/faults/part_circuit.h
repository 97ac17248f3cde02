// The gate netlists of the built-in parts, which the build embeds in the program.
#pragma once

#include <string>

#include "sim/logic/faults/circuit.h"

namespace pulsesim::neuron {

/// `part` is one of Dut::get_module_names().
[[nodiscard]] faults::Circuit load_part_circuit(const std::string& part);

}  // namespace pulsesim::neuron
