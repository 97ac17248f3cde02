// A flat netlist of standard cells.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/logic/netlist/design.h"
#include "sim/logic/synth/cell_library.h"

namespace pulsesim::synth {

struct CellInstance {
  const Cell* cell = nullptr;
  logic::Netlist::Bus nets;  ///< by index in Cell::pins; an unconnected pin has a net of its own
  std::string name{};        ///< starts with the path of its block's instance
};

/// It refers to the library, which must outlive it. Nets 0 and 1 are those constants.
struct CellNetlist {
  std::size_t net_count = 2;
  std::vector<CellInstance> instances;  ///< flip-flops, then the other cells in topological order
  std::map<std::string, logic::Netlist::Bus> inputs, outputs;
};

/// Reads the output of Yosys's `write_blif -gates -cname -conn -impltf -noalias`. Throws InputError
/// if it has a cell that is not in `library`, or a combinational loop.
[[nodiscard]] CellNetlist parse_cell_netlist(std::string_view blif, const CellLibrary& library);

/// `design` with `cells` as its netlist, in simple gates from the cells' functions. Nets keep their
/// numbers, and flip-flops start at 0. Throws InputError if one uses both clear and preset.
[[nodiscard]] logic::Design expand_cells(const CellNetlist& cells, logic::Design design);

}  // namespace pulsesim::synth
