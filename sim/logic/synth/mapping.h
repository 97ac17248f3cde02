// Maps a design to standard cells with Yosys, by the recipe in scripts/yosys/cells.ys.
#pragma once

#include <string>
#include <vector>

#include "sim/logic/netlist/design_spec.h"
#include "sim/logic/synth/cell_netlist.h"

namespace pulsesim::synth {

struct MappingOptions {
  bool writes_cell_verilog = false;
  bool writes_generic_verilog = false;
};

struct Mapping {
  CellNetlist netlist;
  std::string cell_verilog;     ///< if requested
  std::string generic_verilog;  ///< if requested: two-input gates, inverters and multiplexers
  std::size_t generic_gate_count = 0;  ///< in `generic_verilog`, without the flip-flops
  std::vector<std::string> warnings;
};

/// `spec.top` is resolved, and `cells` was parsed from `liberty`. Throws InputError if Yosys is
/// missing or fails.
[[nodiscard]] Mapping map_to_cells(const logic::DesignSpec& spec,
                                   const logic::RtlLibrary& rtl_library, const TextFile& liberty,
                                   const CellLibrary& cells, const MappingOptions& options);

}  // namespace pulsesim::synth
