#include "sim/logic/faults/partition.h"

#include "sim/logic/netlist/cones.h"

namespace pulsesim::faults {

Partition partition_netlist(const logic::Netlist& netlist, const logic::Netlist::Bus& data,
                            logic::Netlist::Net output) {
  logic::Netlist empty;
  empty.nets = netlist.nets;
  empty.inputs = netlist.inputs;
  Partition parts{empty,
                  empty,
                  empty,
                  {},
                  logic::compute_fanin_cone(netlist, {output}),
                  logic::compute_fanout_cone(netlist, data)};
  const auto get_side = [&](logic::Netlist::Net net) -> logic::Netlist& {
    return parts.is_in_cone[net] ? parts.fanout_cone : parts.shared_logic;
  };
  for (const logic::Netlist::Gate& gate : netlist.gates) {
    if (!parts.is_observable[gate.out]) continue;
    parts.observable.gates.push_back({gate.function, gate.in, gate.out});
    get_side(gate.out).gates.push_back(parts.observable.gates.back());
  }
  for (const logic::Netlist::Flop& flop : netlist.flops) {
    if (!parts.is_observable[flop.q]) continue;
    parts.observable.flops.push_back(flop);
    get_side(flop.q).flops.push_back(flop);
  }

  std::vector<bool> is_read(netlist.nets);
  for (const logic::Netlist::Gate& gate : parts.fanout_cone.gates) {
    for (const logic::Netlist::Net net : gate.in) is_read[net] = true;
  }
  for (const logic::Netlist::Flop& flop : parts.fanout_cone.flops) {
    is_read[flop.d] = is_read[flop.reset_n] = true;
  }
  for (logic::Netlist::Net net = 2; net < netlist.nets; ++net) {
    if (is_read[net] && !parts.is_in_cone[net]) parts.cut_nets.push_back(net);
  }
  return parts;
}

}  // namespace pulsesim::faults
