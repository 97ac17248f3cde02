// Notations for a set of stages: a list, a polynomial in D, or a Verilog parameter.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/sequence/taps/buckets.h"

namespace pulsesim::taps {

/// "1,2,4" or "D^3 + D + 1". Throws InputError.
[[nodiscard]] Stages parse_stages(std::string_view text, int bits);

/// "3,4" or "D^4 + D^3 + 1". Throws InputError, also if the register is not maximal.
[[nodiscard]] ShiftRegister parse_feedback(std::string_view text);

[[nodiscard]] std::vector<int> list_stages(Stages stages);
[[nodiscard]] std::string format_stages_polynomial(Stages stages);
[[nodiscard]] std::string format_feedback_polynomial(Stages feedback);

/// The parameters of pn_prbs and pn_tap_offs, as a file to include in a module.
[[nodiscard]] std::string format_parameters(const ShiftRegister& shift_register,
                                            const std::vector<TapOff>& outputs);

}  // namespace pulsesim::taps
