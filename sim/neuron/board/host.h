// The host: what it drives on a chip's pins on each clock. Every engine follows this.
//
// Clock 0 is the first after reset. On the clocks before it, with Rst low, the host writes one word
// on each even clock. All along it toggles UD so that each weight has its loaded value on the odd
// clocks, when the encoders take it, and is one step nearer zero on the even ones. A limit stop
// therefore never upsets it.
#pragma once

#include <cstdint>

#include "sim/neuron/board/board.h"
#include "sim/neuron/chip/devices.h"

namespace pulsesim::neuron {

/// The clock of the first write to this chip: a negative, even number. The last is on clock -2.
[[nodiscard]] std::int64_t get_first_clock(const ChipInstance& instance);

/// The earliest first clock of the board's chips. Until its own, a chip is not written.
[[nodiscard]] std::int64_t get_first_clock(const Board& board);

/// Every input but In, which is left at 0.
[[nodiscard]] ChipInputs get_host_pins(const ChipInstance& instance, std::int64_t clock);

}  // namespace pulsesim::neuron
