#include "sim/logic/faults/circuit.h"

#include <algorithm>

#include "sim/logic/netlist/block_name.h"
#include "sim/support/error.h"
#include "sim/support/text.h"

namespace pulsesim::faults {
namespace {

/// Chooses among a net's names: a port's first, then a register's, then the shortest.
std::vector<std::string> choose_net_names(const logic::Netlist& netlist) {
  std::vector<std::string> names(netlist.nets);
  std::vector<std::pair<int, std::size_t>> ranks(netlist.nets, {3, 0});
  for (const auto& [wire, bus] : netlist.wires) {
    const bool is_port = netlist.inputs.contains(wire) || netlist.outputs.contains(wire);
    const bool is_register = wire.size() > 2 && wire.ends_with("_q");
    const std::pair rank(is_port ? 0 : 2 - static_cast<int>(is_register), wire.size());
    const auto lowest_bit = netlist.lowest_bits.find(wire);
    const int offset = lowest_bit == netlist.lowest_bits.end() ? 0 : lowest_bit->second;
    for (int bit = 0; bit < std::ssize(bus); ++bit) {
      if (rank >= ranks[bus[bit]]) continue;
      ranks[bus[bit]] = rank;
      names[bus[bit]] = bus.size() == 1 ? wire : wire + "[" + std::to_string(offset + bit) + "]";
    }
  }
  return names;
}

}  // namespace

Circuit::Circuit(logic::Netlist gates, const CircuitOptions& options)
    : netlist(std::move(gates)), resets(options.resets), sites(netlist.nets) {
  const std::size_t cell_count = netlist.gates.size() + netlist.flops.size();
  if (cell_count > kMaxGradedCellCount) {
    throw InputError("the design has " + format_grouped(cell_count) +
                     " gates and flip-flops; the limit for fault grading is " +
                     format_grouped(kMaxGradedCellCount));
  }
  const std::vector<std::string> names = choose_net_names(netlist);
  const auto link = [&](logic::Netlist::Net from, logic::Netlist::Net to) {
    if (names[from].empty()) sites[from].feeds = names[to].empty() ? sites[to].feeds : names[to];
  };
  for (const logic::Netlist::Flop& flop : netlist.flops) link(flop.d, flop.q);
  for (auto gate = netlist.gates.rbegin(); gate != netlist.gates.rend(); ++gate) {
    for (const logic::Netlist::Net net : gate->in) link(net, gate->out);
  }

  std::map<std::string, std::size_t> block_indices;
  const auto add_site = [&](logic::Netlist::Net net, const std::string& cell,
                            const std::string& block) {
    const auto [entry, is_new] = block_indices.emplace(block, blocks.size());
    if (is_new) blocks.push_back(block);
    sites[net].name = names[net].empty() ? cell : names[net];
    sites[net].block = entry->second;
    faults.insert(faults.end(), {{net, false}, {net, true}});
  };
  const auto add_cell = [&](logic::Netlist::Net net, const std::string& cell) {
    const std::string& net_path = names[net].empty() ? sites[net].feeds : names[net];
    const std::string block = logic::get_block_name(options.has_cell_paths ? cell : net_path);
    add_site(net, cell, block.empty() ? options.top_block : block);
  };
  for (const auto& [port, bus] : netlist.inputs) {
    for (const logic::Netlist::Net net : bus) add_site(net, port, "pins");
    if (port == options.clock) {
      clock = bus.front();
    } else {
      inputs.append_range(bus);
    }
  }
  for (const logic::Netlist::Flop& flop : netlist.flops) add_cell(flop.q, flop.name);
  for (const logic::Netlist::Gate& gate : netlist.gates) add_cell(gate.out, gate.name);
}

std::size_t Circuit::get_input_index(const std::string& port) const {
  return std::ranges::find(inputs, netlist.inputs.at(port).front()) - inputs.begin();
}

}  // namespace pulsesim::faults
