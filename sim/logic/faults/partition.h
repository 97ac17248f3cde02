// Splits a netlist into the logic that depends on some data nets and the logic that does not. The
// latter can be simulated once for any number of data patterns.
#pragma once

#include <vector>

#include "sim/logic/netlist/netlist.h"

namespace pulsesim::faults {

/// The three netlists keep the original's net numbers and input ports.
struct Partition {
  logic::Netlist observable;    ///< the fanin cone of the output
  logic::Netlist fanout_cone;   ///< the part of `observable` that depends on the data
  logic::Netlist shared_logic;  ///< the rest of `observable`
  logic::Netlist::Bus
      cut_nets;  ///< the nets that `fanout_cone` reads from outside, except the data
  std::vector<bool> is_observable, is_in_cone;  ///< by net
};

[[nodiscard]] Partition partition_netlist(const logic::Netlist& netlist,
                                          const logic::Netlist::Bus& data,
                                          logic::Netlist::Net output);

}  // namespace pulsesim::faults
