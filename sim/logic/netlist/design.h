// The run-time front end: from Verilog files to a gate netlist, through Yosys and a cache.
//
//   const Design design = load_design({.rtl_paths = {"stanh.v"}}, get_rtl_library());
//   const std::size_t gate_count = design.netlist.gates.size();
#pragma once

#include <string>
#include <vector>

#include "sim/logic/netlist/design_spec.h"
#include "sim/logic/netlist/netlist.h"

namespace pulsesim::logic {

struct ResetPort {
  std::string name;
  bool active_level = true;
};

struct Design {
  DesignSpec spec;  ///< resolved
  Netlist netlist;
  std::string clock;  ///< empty if the design has no clock port
  std::vector<ResetPort> resets;
  std::vector<std::string> warnings;  ///< from Yosys, with the user's file names
};

enum class Optimization {
  kNone,   ///< the gates follow the RTL, and every named signal that is used survives
  kGates,  ///< ABC minimizes the logic between ports and registers, unless the design is huge
};

/// Throws InputError, with the file and line, if the design has an error or cannot be simulated
/// exactly (see parse_netlist). A cache hit does not start Yosys.
[[nodiscard]] Design load_design(const DesignSpec& spec, const RtlLibrary& library,
                                 Optimization optimization = Optimization::kGates);

}  // namespace pulsesim::logic
