#include "sim/logic/netlist/cones.h"

namespace pulsesim::logic {
namespace {

std::vector<bool> compute_cone(const Netlist& netlist, Netlist::Bus worklist, bool is_forward) {
  std::vector<Netlist::Bus> neighbours(netlist.nets);
  const auto add_edge = [&](Netlist::Net from, Netlist::Net to) {
    if (from > 1) neighbours[is_forward ? from : to].push_back(is_forward ? to : from);
  };
  for (const Netlist::Gate& gate : netlist.gates) {
    for (const Netlist::Net net : gate.in) add_edge(net, gate.out);
  }
  for (const Netlist::Flop& flop : netlist.flops) {
    add_edge(flop.d, flop.q);
    add_edge(flop.reset_n, flop.q);
  }

  std::vector<bool> reached(netlist.nets);
  while (!worklist.empty()) {
    const Netlist::Net net = worklist.back();
    worklist.pop_back();
    if (reached[net]) continue;
    reached[net] = true;
    worklist.insert(worklist.end(), neighbours[net].begin(), neighbours[net].end());
  }
  return reached;
}

}  // namespace

std::vector<bool> compute_fanin_cone(const Netlist& netlist, const Netlist::Bus& ends) {
  return compute_cone(netlist, ends, false);
}

std::vector<bool> compute_fanout_cone(const Netlist& netlist, const Netlist::Bus& starts) {
  return compute_cone(netlist, starts, true);
}

}  // namespace pulsesim::logic
