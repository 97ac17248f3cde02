#include "sim/logic/synth/cell_netlist.h"

#include <algorithm>
#include <ranges>
#include <unordered_map>

#include "sim/support/text.h"

namespace pulsesim::synth {
namespace {

using Words = std::vector<std::string_view>;

std::vector<Words> split_blif(std::string_view text) {
  std::vector<Words> lines;
  for (const auto line : std::views::split(text, '\n')) {
    Words words;
    for (const auto word : std::views::split(line, ' ')) words.emplace_back(word);
    if (words.size() > 1) lines.push_back(std::move(words));
  }
  return lines;
}

/// Puts the flip-flops first, and every other cell after those that drive it.
void sort_instances(CellNetlist& netlist) {
  std::vector<std::vector<std::size_t>> readers(netlist.net_count);
  std::vector<bool> is_combinational(netlist.net_count);
  const auto for_each_net = [&](std::size_t index, bool is_output, const auto& visit) {
    const CellInstance& instance = netlist.instances[index];
    for (std::size_t pin = 0; pin < instance.nets.size() && !instance.cell->flip_flop; ++pin) {
      if (instance.cell->pins[pin].is_output == is_output) visit(instance.nets[pin]);
    }
  };
  const auto indices = std::views::iota(0UZ, netlist.instances.size());
  std::vector<std::size_t> order;
  for (const std::size_t index : indices) {
    if (netlist.instances[index].cell->flip_flop) order.push_back(index);
    for_each_net(index, true, [&](std::size_t net) { is_combinational[net] = true; });
  }
  std::vector<std::size_t> pending_counts(netlist.instances.size());
  for (const std::size_t index : indices) {
    for_each_net(index, false, [&](std::size_t net) {
      if (!is_combinational[net]) return;
      readers[net].push_back(index);
      ++pending_counts[index];
    });
    if (pending_counts[index] == 0 && !netlist.instances[index].cell->flip_flop)
      order.push_back(index);
  }
  for (std::size_t done = 0; done < order.size(); ++done) {
    for_each_net(order[done], true, [&](std::size_t net) {
      for (const std::size_t reader : readers[net]) {
        if (--pending_counts[reader] == 0) order.push_back(reader);
      }
    });
  }
  if (order.size() < netlist.instances.size())
    throw InputError("the mapped netlist has a combinational loop");
  std::vector<CellInstance> sorted;
  sorted.reserve(order.size());
  for (const std::size_t index : order) sorted.push_back(std::move(netlist.instances[index]));
  netlist.instances = std::move(sorted);
}

}  // namespace

CellNetlist parse_cell_netlist(std::string_view blif, const CellLibrary& library) {
  const std::vector<Words> lines = split_blif(blif);
  CellNetlist netlist;
  std::unordered_map<std::string_view, logic::Netlist::Net> nets{
      {"$false", 0}, {"$undef", 0}, {"$true", 1}};
  const auto get_net = [&](std::string_view name) {
    const auto [entry, is_new] = nets.try_emplace(name, netlist.net_count);
    if (is_new) ++netlist.net_count;
    return entry->second;
  };
  for (const Words& words : lines) {  // .conn DRIVER ALIAS
    if (words[0] == ".conn") nets[words.at(2)] = get_net(words[1]);
  }

  for (const Words& words : lines) {
    if (words[0] == ".inputs" || words[0] == ".outputs") {
      for (const std::string_view bit : words | std::views::drop(1)) {
        const std::string port(bit.ends_with(']') ? bit.substr(0, bit.rfind('[')) : bit);
        (words[0] == ".inputs" ? netlist.inputs : netlist.outputs)[port].push_back(get_net(bit));
      }
    } else if (words[0] == ".cname") {
      netlist.instances.back().name = words[1];
    } else if (words[0] == ".gate") {
      const auto cell = library.cells.find(words[1]);
      if (cell == library.cells.end())
        throw InputError("the library has no cell for " + quote_string(words[1]));
      CellInstance& instance = netlist.instances.emplace_back(&cell->second, logic::Netlist::Bus());
      for (const CellPin& pin : cell->second.pins) {
        const auto word = std::ranges::find_if(
            words,
            [prefix = pin.name + '='](std::string_view text) { return text.starts_with(prefix); });
        instance.nets.push_back(word == words.end() ? netlist.net_count++
                                                    : get_net(word->substr(pin.name.size() + 1)));
      }
    }
  }
  sort_instances(netlist);
  return netlist;
}

}  // namespace pulsesim::synth
