// The options of every command that takes a user's design.
#pragma once

#include <CLI/CLI.hpp>

#include "sim/logic/netlist/design.h"

namespace pulsesim::cli {

/// --rtl, --top, -I, -D, -G, --clock and --reset.
void add_design_options(CLI::App& command, logic::DesignSpec& spec);

/// Loads the design with the RTL library, and prints Yosys's warnings to standard error.
[[nodiscard]] logic::Design load_user_design(
    const logic::DesignSpec& spec, logic::Optimization optimization = logic::Optimization::kGates);

/// Such as "stanh: 21 gates, 3 flip-flops, clock clk, reset rst_n (active low)".
[[nodiscard]] std::string describe_design(const logic::Design& design);

}  // namespace pulsesim::cli
