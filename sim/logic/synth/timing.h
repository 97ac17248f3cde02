// Static timing analysis with an ideal clock and no wire load. Inputs change on the clock edge, and
// outputs must be valid at the next.
#pragma once

#include <vector>

#include "sim/logic/synth/cell_netlist.h"

namespace pulsesim::synth {

struct NetTiming {
  ByEdge<double> load{};  ///< pF
  /// pF that the driving cell sees. It is less than `load` on a high-fanout net, which is assumed
  /// to have an ideal buffer tree, as the clock does.
  ByEdge<double> driver_load{};
  ByEdge<double> transition{};  ///< ns; the slowest over the arcs that drive the net
};

struct Timing {
  std::vector<NetTiming> nets;
  std::vector<double> path_delays;  ///< by instance: ns of the longest path through it, or 0
};

[[nodiscard]] Timing analyze_timing(const CellNetlist& netlist);

}  // namespace pulsesim::synth
