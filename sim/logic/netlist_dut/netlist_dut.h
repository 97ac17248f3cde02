// A user's design as a DUT: its gate netlist, simulated in one lane of the lane engine.
#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "sim/logic/dut/dut.h"
#include "sim/logic/netlist/design.h"

namespace pulsesim::logic {

/// Registers start at their initial values, or else at 0. Inputs start low, except active-low
/// resets. It has the inner signals whose name `includes_signal` accepts; each one slows it down.
/// Throws InputError if a register of the design loads a variable asynchronously.
[[nodiscard]] std::unique_ptr<Dut> make_netlist_dut(
    const Design& design, const std::function<bool(std::string_view name)>& includes_signal);

}  // namespace pulsesim::logic
