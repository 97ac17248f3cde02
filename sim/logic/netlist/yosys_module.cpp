#include "sim/logic/netlist/yosys_module.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>

#include "sim/support/text.h"

namespace pulsesim::logic {
namespace {

using nlohmann::json;

/// Yosys numbers its nets from 2, and writes a constant as a string.
Netlist::Bus read_bus(const json& bits, Netlist& netlist) {
  Netlist::Bus bus;
  for (const json& bit : bits) {
    bus.push_back(bit.is_number() ? bit.get<Netlist::Net>() : Netlist::Net{bit == "1"});
    netlist.nets = std::max<std::size_t>(netlist.nets, bus.back() + 1);
  }
  return bus;
}

std::string get_attribute(const json& object, const char* name) {
  return object.contains("attributes") ? object["attributes"].value(name, "") : "";
}

void read_port(const std::string& name, const json& port, YosysModule& module) {
  Netlist& netlist = module.netlist;
  const std::string direction = port.at("direction");
  (direction == "input" ? netlist.inputs : netlist.outputs)[name] =
      read_bus(port.at("bits"), netlist);
  netlist.port_order.push_back(name);
  if (direction == "inout") module.inout_ports.push_back(name);
  if (port.value("signed", 0) != 0) netlist.signed_ports.insert(name);
}

void read_wire(const std::string& name, const json& wire, YosysModule& module) {
  const json& bits = wire.at("bits");
  const std::string initial_value = get_attribute(wire, "init");  // most significant bit first
  for (std::size_t bit = 0; bit < std::min(bits.size(), initial_value.size()); ++bit) {
    if (bits[bit].is_number() && initial_value[initial_value.size() - 1 - bit] == '1') {
      module.initially_high.insert(bits[bit].get<Netlist::Net>());
    }
  }
  if (wire.at("hide_name") != 0) return;
  module.netlist.wires[name] = read_bus(bits, module.netlist);
  module.wire_sources[name] = get_attribute(wire, "src");
  const int offset = wire.value("offset", 0);
  if (offset != 0) module.netlist.lowest_bits[name] = offset;
  if (get_attribute(wire, "is_register").empty()) return;
  for (const auto [bit, net] : std::views::enumerate(module.netlist.wires[name])) {
    module.register_names[net] =
        bits.size() == 1 ? name : name + "[" + std::to_string(offset + bit) + "]";
  }
}

void read_cell(const std::string& name, const json& cell, YosysModule& module) {
  using enum Netlist::Function;
  static const std::map<std::string, Netlist::Function> kFunctions{
      {"$_NOT_", kNot},     {"$_AND_", kAnd},   {"$_OR_", kOr},   {"$_XOR_", kXor},
      {"$_XNOR_", kXnor},   {"$_NAND_", kNand}, {"$_NOR_", kNor}, {"$_ANDNOT_", kAndNot},
      {"$_ORNOT_", kOrNot}, {"$_MUX_", kMux}};
  const std::string type = cell.at("type");
  if (type == "$scopeinfo") return;
  std::map<std::string, Netlist::Net> pins;
  for (const auto& [pin, bits] : cell.at("connections").items()) {
    if (!bits.empty()) pins[pin] = read_bus(bits, module.netlist).front();
  }
  if (const auto found = kFunctions.find(type); found != kFunctions.end()) {
    module.netlist.gates.push_back(
        {found->second, {pins["A"], pins["B"], pins["S"]}, pins["Y"], name});
  } else {
    module.cells.push_back({name, type, get_attribute(cell, "src"), std::move(pins)});
  }
  if (module.netlist.gates.size() + module.cells.size() > kMaxCellCount) {
    throw InputError("the design has more than " + format_grouped(kMaxCellCount) +
                     " gates and flip-flops");
  }
}

/// The wire with the shortest name that contains the net, or wires.end().
auto find_wire(const Netlist& netlist, Netlist::Net net) {
  auto best = netlist.wires.end();
  for (auto wire = netlist.wires.begin(); wire != netlist.wires.end(); ++wire) {
    if (!std::ranges::contains(wire->second, net)) continue;
    if (best == netlist.wires.end() || wire->first.size() < best->first.size()) best = wire;
  }
  return best;
}

/// "a.v:3: " for "a.v:3.5-7.8". Flattening and techmap add locations, separated by '|'. Those of
/// instances and of Yosys's own map files are left out where they can be told apart.
std::string format_location(std::string_view source) {
  std::string_view location;
  for (const auto part : std::views::split(source, '|')) {
    const std::string_view candidate(part);
    if (!candidate.contains("techmap.v:") && !candidate.contains(":0.0-")) location = candidate;
  }
  if (location.empty()) return "";
  return std::string(location.substr(0, location.find('.', location.rfind(':')))) + ": ";
}

}  // namespace

std::string YosysModule::get_signal_name(Netlist::Net net) const {
  if (net < 2) return "";
  if (register_names.contains(net)) return quote_string(register_names.at(net));
  const auto wire = find_wire(netlist, net);
  return wire == netlist.wires.end() ? "" : quote_string(wire->first);
}

InputError YosysModule::make_error(Netlist::Net net, std::string_view format,
                                   std::string_view source) const {
  std::string location = format_location(source);
  const auto wire = find_wire(netlist, net);
  if (location.empty() && wire != netlist.wires.end()) {
    location = format_location(wire_sources.at(wire->first));
  }
  const std::string name = get_signal_name(net);
  std::string message(format);
  message.replace(message.find("{}"), 2, name.empty() ? "(unnamed)" : name);
  return InputError(location + message);
}

YosysModule parse_yosys_module(std::string_view text) {
  constexpr int kSectionDepth = 3;  // modules / NAME / SECTION / ENTRY
  constexpr int kEntryDepth = 4;
  YosysModule module;
  std::string section;
  std::string entry;
  bool in_top = false;
  bool found_top = false;
  const auto visit = [&](int depth, json::parse_event_t event, json& value) {
    if (event == json::parse_event_t::key && depth == kSectionDepth) section = value;
    if (event == json::parse_event_t::key && depth == kEntryDepth) entry = value;
    if (event != json::parse_event_t::object_end) return true;
    if (depth == kSectionDepth && section == "attributes") {
      in_top = value.contains("top") && !found_top;
      found_top |= in_top;
    }
    if (depth != kEntryDepth) return true;
    if (in_top && section == "ports") read_port(entry, value, module);
    if (in_top && section == "cells") read_cell(entry, value, module);
    if (in_top && section == "netnames") read_wire(entry, value, module);
    return false;
  };
  std::ignore = json::parse(text, visit);
  if (!found_top) throw InputError("the netlist has no top module");

  // Yosys's order of cells differs between versions.
  std::ranges::sort(module.netlist.gates, {}, &Netlist::Gate::name);
  std::ranges::sort(module.cells, {}, &YosysModule::Cell::name);
  return module;
}

}  // namespace pulsesim::logic
