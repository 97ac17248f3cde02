// The names by which a stimulus can declare the signals of a DUT.
#pragma once

#include <span>
#include <vector>

#include "sim/logic/dut/dut.h"
#include "sim/logic/wdl/pin.h"

namespace pulsesim::wdl {

/// A further name for a port.
struct PinAlias {
  const char* name;
  const char* port;  ///< for a bidirectional pin, X of the ports X_i, X_o and X_oe_o
  const char* meaning;
  int lowest_bit = -1;  ///< if not negative, replaces the RTL's number for the lowest bit
};

/// The aliased pins, the other ports, then the inner signals. A pin can be declared by its alias,
/// by its port name, or by the port name without its suffix (_i, _ni, _o) where that is
/// unambiguous.
[[nodiscard]] std::vector<Pin> list_pins(const logic::Dut& dut,
                                         std::span<const PinAlias> aliases = {});

}  // namespace pulsesim::wdl
