// Users' text inside Verilog.
#pragma once

#include <string>
#include <string_view>

namespace pulsesim::neuron {

/// The text's letters and digits, with underscores for the rest: the start of a legal identifier.
[[nodiscard]] std::string make_verilog_identifier(std::string_view text);

/// A string literal of plain ASCII in which no tool can find a macro, a pragma or a comment.
[[nodiscard]] std::string format_verilog_string(std::string_view text);

}  // namespace pulsesim::neuron
