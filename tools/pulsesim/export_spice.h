// pulsesim export --format spice: writes a network as an analogue netlist.
#pragma once

#include "tools/pulsesim/options.h"

namespace pulsesim::cli {

struct ExportFormat {
  std::string name = "verilog";
  std::optional<std::string> circuit;
};

/// Adds --format and --circuit.
void add_export_format_options(CLI::App& command, ExportFormat& format);

/// The options of `export` that apply to every format.
struct ExportRequest {
  std::string network;
  std::optional<std::string> out, name, inputs;
  bool testbench = false;
  bool json = false;
};

/// Does the whole export and returns true if the format is spice. Otherwise returns false.
[[nodiscard]] bool try_export_spice(const ExportFormat& format, const ExportRequest& request);

}  // namespace pulsesim::cli
