// The top module of Yosys's JSON, before it is checked and becomes a Netlist.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "sim/logic/netlist/netlist.h"
#include "sim/support/error.h"

namespace pulsesim::logic {

struct YosysModule {
  /// A cell that is not a simple gate.
  struct Cell {
    std::string name;
    std::string type;
    std::string source;                        ///< the `src` attribute
    std::map<std::string, Netlist::Net> pins;  ///< bit 0 of each
  };

  Netlist netlist;  ///< the ports, the wires and the unsorted gates
  std::vector<Cell> cells;
  std::vector<std::string> inout_ports;
  std::set<Netlist::Net> initially_high;
  std::map<std::string, std::string> wire_sources;
  std::map<Netlist::Net, std::string> register_names;  ///< such as "u_walk.count_q[3]"

  /// The register or shortest wire name of a net, in quotes; empty if it has none.
  [[nodiscard]] std::string get_signal_name(Netlist::Net net) const;

  /// An error located at `source`, or if that is empty at the declaration of `net`. The signal's
  /// name replaces {} in `format`.
  [[nodiscard]] InputError make_error(Netlist::Net net, std::string_view format,
                                      std::string_view source = "") const;
};

/// Streams through the text, so memory grows with the netlist and not with the JSON document.
[[nodiscard]] YosysModule parse_yosys_module(std::string_view json);

}  // namespace pulsesim::logic
