// The built-in RTL modules ("parts"), with the names that Glover (1995) gives them and their pins.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/logic/wdl/pinout.h"

namespace pulsesim::neuron {

/// The thesis's names, the chips' names, then those of Dut::get_module_names().
[[nodiscard]] std::vector<std::string> get_part_names();

/// The name in Dut::get_module_names() for any of those, in any letter case. Throws InputError
/// otherwise.
[[nodiscard]] std::string resolve_part_name(std::string_view name);

/// wdl::list_pins() with the thesis's pin names as aliases.
[[nodiscard]] std::vector<wdl::Pin> list_part_pins(const logic::Dut& part);

}  // namespace pulsesim::neuron
