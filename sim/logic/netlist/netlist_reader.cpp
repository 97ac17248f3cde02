// Turns Yosys's cells into a Netlist, and rejects what cannot be simulated exactly.
#include <algorithm>
#include <ranges>

#include "sim/logic/netlist/cones.h"
#include "sim/logic/netlist/netlist.h"
#include "sim/logic/netlist/transforms.h"
#include "sim/logic/netlist/yosys_module.h"
#include "sim/support/text.h"

namespace pulsesim::logic {
namespace {

class NetlistReader {
 public:
  explicit NetlistReader(std::string_view json) : module_(parse_yosys_module(json)) {}

  Netlist read() && {
    for (const std::string& port : module_.inout_ports) {
      throw module_.make_error(netlist_.outputs.at(port).front(),
                               "port {} is an inout; split it into an input and an output",
                               module_.wire_sources[port]);
    }
    for (const Cell& cell : module_.cells) check_cell_type(cell);
    check_drivers();
    check_clock();
    for (const Cell& cell : module_.cells) add_register(cell);
    check_clock_loads();
    check_loops();
    check_async_loads();
    return std::move(netlist_);
  }

 private:
  using Cell = YosysModule::Cell;
  using Net = Netlist::Net;
  using enum Netlist::Function;

  InputError make_error(const Cell& cell, const std::string& format) const {
    const auto output = cell.pins.find(cell.pins.contains("Q") ? "Q" : "Y");
    return module_.make_error(output == cell.pins.end() ? 0 : output->second, format, cell.source);
  }

  /// The letters after the name in "$_DFF_PN0_": the polarity of each control, then a reset value.
  static std::string_view get_polarities(const Cell& cell) {
    return std::string_view(cell.type).substr(cell.type.find('_', 2) + 1);
  }

  void check_cell_type(const Cell& cell) const {
    const std::string& type = cell.type;
    if (type.starts_with("$_DLATCH") || type.starts_with("$_SR_")) {
      throw make_error(cell, "{} is a latch; assign it in every branch, or make it a flip-flop");
    }
    if (type == "$_TBUF_") throw make_error(cell, "{} has a tri-state driver; use a multiplexer");
    if (!type.starts_with("$_DFF_") && !type.starts_with("$_DFFSR_") &&
        !type.starts_with("$_ALDFF_")) {
      throw make_error(cell, "{} is driven by an unsupported cell of type " + quote_string(type));
    }
    if (get_polarities(cell)[0] == 'N') {
      throw make_error(cell, "register {} is clocked on a falling edge; only posedge is supported");
    }
  }

  void check_drivers() const {
    std::vector<bool> is_driven(netlist_.nets);
    const auto add_driver = [&](Net net) {
      if (net < 2 || is_driven[net]) throw module_.make_error(net, "{} has more than one driver");
      is_driven[net] = true;
    };
    for (const auto& [name, bus] : netlist_.inputs) std::ranges::for_each(bus, add_driver);
    for (const Netlist::Gate& gate : netlist_.gates) add_driver(gate.out);
    for (const Cell& cell : module_.cells) add_driver(cell.pins.at("Q"));
  }

  void check_clock() {
    for (const Cell& cell : module_.cells) {
      const Net clock = cell.pins.at("C");
      if (clock == clock_ || clock < 2) continue;
      const std::string name = module_.get_signal_name(clock);
      const std::string prefix = "register {} is clocked by " + (name.empty() ? "logic" : name);
      const auto port = std::ranges::find_if(
          netlist_.inputs, [&](const auto& input) { return input.second == Netlist::Bus{clock}; });
      if (port == netlist_.inputs.end()) {
        throw make_error(cell, prefix +
                                   ", which is not a 1-bit input port; replace the gated or "
                                   "derived clock with a clock enable");
      }
      if (clock_ != 0) {
        throw make_error(cell, prefix + " and others by " + quote_string(netlist_.clock) +
                                   "; only one clock is supported");
      }
      clock_ = clock;
      netlist_.clock = port->first;
    }
  }

  Net get_active_low(Net net, char polarity) {
    if (polarity == 'N') return net;
    if (net < 2) return 1 - net;
    const auto [entry, is_new] = inverters_.try_emplace(net);
    if (is_new) entry->second = netlist_.add_gate(kNot, net);
    return entry->second;
  }

  void add_register(const Cell& cell) {
    const std::string_view polarities = get_polarities(cell);
    Netlist::Flop flop{.d = cell.pins.at("D"), .q = cell.pins.at("Q"), .name = cell.name};
    if (module_.register_names.contains(flop.q)) flop.name = module_.register_names[flop.q];
    flop.initial_value = module_.initially_high.contains(flop.q);
    if (cell.pins.at("C") < 2) flop.d = flop.q;  // a constant clock has no edges
    if (cell.pins.contains("S")) {
      const Net set_n = get_active_low(cell.pins.at("S"), polarities[1]);
      const Net reset_n = get_active_low(cell.pins.at("R"), polarities[2]);
      if (set_n != 1 && reset_n != 1) {
        throw make_error(cell, "register {} has both an asynchronous set and a reset");
      }
      flop.reset_value = set_n != 1;
      flop.reset_n = flop.reset_value ? set_n : reset_n;
    } else if (cell.pins.contains("R")) {
      flop.reset_n = get_active_low(cell.pins.at("R"), polarities[1]);
      flop.reset_value = polarities[2] == '1';
    } else if (cell.pins.contains("L")) {
      const Net load_n = get_active_low(cell.pins.at("L"), polarities[1]);
      const Net value = cell.pins.at("AD");
      if (value < 2) {
        flop.reset_n = load_n;
        flop.reset_value = value == 1;
      } else {
        lower_async_load(flop, load_n, value);
        async_loads_.emplace_back(&cell, load_n);
      }
    }
    netlist_.flops.push_back(std::move(flop));
  }

  /// Verilog loads `value` when `load_n` falls, and at each rising clock edge while it is low.
  void lower_async_load(Netlist::Flop& flop, Net load_n, Net value) {
    netlist_.has_async_load = true;
    const auto [falling_edge, is_new] = falling_edges_.try_emplace(load_n);
    if (is_new) {
      const Net previous = netlist_.add_net();
      netlist_.flops.push_back({.d = load_n, .q = previous, .initial_value = true});
      falling_edge->second = netlist_.add_gate(kAndNot, previous, load_n);
    }
    const Net stored = netlist_.add_net();
    netlist_.gates.push_back({kMux, {stored, value, falling_edge->second}, flop.q});
    flop.q = stored;
    flop.d = netlist_.add_gate(kMux, value, flop.d, load_n);
  }

  void check_clock_loads() const {
    if (clock_ == 0) return;
    const auto reads_clock = [&](const auto& nets) { return std::ranges::contains(nets, clock_); };
    if (std::ranges::any_of(netlist_.gates, reads_clock, &Netlist::Gate::in) ||
        std::ranges::any_of(netlist_.outputs | std::views::values, reads_clock) ||
        std::ranges::contains(netlist_.flops, clock_, &Netlist::Flop::d) ||
        std::ranges::contains(netlist_.flops, clock_, &Netlist::Flop::reset_n)) {
      throw module_.make_error(clock_, "clock {} is also used as data");
    }
  }

  /// A net with a name on the loop through `start`, if there is one.
  Net find_named_net(const Netlist& graph, Net start) const {
    const std::vector<bool> is_before = compute_fanin_cone(graph, {start});
    const std::vector<bool> is_after = compute_fanout_cone(graph, {start});
    for (const Net net : netlist_.wires | std::views::values | std::views::join) {
      if (is_before[net] && is_after[net]) return net;
    }
    return start;
  }

  void check_loops() {
    const auto make_graph = [&] {
      Netlist graph;
      graph.nets = netlist_.nets;
      for (const Netlist::Gate& gate : netlist_.gates) {
        graph.gates.push_back({gate.function, gate.in, gate.out});
      }
      return graph;
    };
    if (const auto net = sort_gates(netlist_)) {
      throw module_.make_error(find_named_net(make_graph(), *net),
                               "{} is part of a combinational loop");
    }
    Netlist graph = make_graph();
    for (const Netlist::Flop& flop : netlist_.flops) {
      if (flop.reset_n != 1) graph.gates.push_back({kNot, {flop.reset_n, 0, 0}, flop.q});
    }
    if (const auto net = sort_gates(graph)) {
      throw module_.make_error(find_named_net(graph, *net),
                               "{} is part of a loop through an asynchronous reset");
    }
  }

  void check_async_loads() const {
    if (async_loads_.empty()) return;
    Netlist::Bus registers;
    for (const Netlist::Flop& flop : netlist_.flops) registers.push_back(flop.q);
    const std::vector<bool> depends_on_state = compute_fanout_cone(netlist_, registers);
    for (const auto& [cell, load_n] : async_loads_) {
      if (!depends_on_state[load_n]) continue;
      throw make_error(*cell, "register {} has an asynchronous load that a register controls");
    }
  }

  YosysModule module_;
  Netlist& netlist_ = module_.netlist;
  Net clock_ = 0;
  std::map<Net, Net> inverters_;
  std::map<Net, Net> falling_edges_;
  std::vector<std::pair<const Cell*, Net>> async_loads_;
};

}  // namespace

Netlist parse_netlist(std::string_view json) { return NetlistReader(json).read(); }

}  // namespace pulsesim::logic
