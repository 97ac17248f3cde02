#include "sim/logic/netlist/transforms.h"

#include <algorithm>
#include <limits>

namespace pulsesim::logic {

std::optional<Netlist::Net> sort_gates(Netlist& netlist) {
  using Net = Netlist::Net;
  constexpr std::uint32_t kNoDriver = std::numeric_limits<std::uint32_t>::max();
  std::vector<Netlist::Gate>& gates = netlist.gates;
  std::vector<std::uint32_t> drivers(netlist.nets, kNoDriver);
  for (std::uint32_t index = 0; index < gates.size(); ++index) drivers[gates[index].out] = index;

  // Kahn's algorithm.
  std::vector<std::uint8_t> pending_inputs(gates.size());
  std::vector<std::vector<std::uint32_t>> readers(netlist.nets);
  std::vector<std::uint32_t> order;
  for (std::uint32_t index = 0; index < gates.size(); ++index) {
    for (const Net net : gates[index].in) {
      if (drivers[net] == kNoDriver) continue;
      readers[net].push_back(index);
      ++pending_inputs[index];
    }
    if (pending_inputs[index] == 0) order.push_back(index);
  }
  for (std::size_t done_count = 0; done_count < order.size(); ++done_count) {
    for (const std::uint32_t index : readers[gates[order[done_count]].out]) {
      if (--pending_inputs[index] == 0) order.push_back(index);
    }
  }

  if (order.size() < gates.size()) {
    // Every unsorted gate has an unsorted driver, so a backward walk must revisit a gate.
    const auto is_unsorted = [&](Net net) {
      return drivers[net] != kNoDriver && pending_inputs[drivers[net]] != 0;
    };
    Net net = std::ranges::find_if(gates, is_unsorted, &Netlist::Gate::out)->out;
    for (std::vector<bool> visited(netlist.nets); !visited[net];) {
      visited[net] = true;
      net = *std::ranges::find_if(gates[drivers[net]].in, is_unsorted);
    }
    return net;
  }

  std::vector<Netlist::Gate> sorted;
  sorted.reserve(gates.size());
  for (const std::uint32_t index : order) sorted.push_back(std::move(gates[index]));
  gates = std::move(sorted);
  return std::nullopt;
}

}  // namespace pulsesim::logic
