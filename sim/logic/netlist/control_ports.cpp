#include "sim/logic/netlist/control_ports.h"

#include <algorithm>
#include <ranges>

#include "sim/logic/netlist/cones.h"
#include "sim/support/error.h"
#include "sim/support/text.h"

namespace pulsesim::logic {
namespace {

/// The level that a conventional reset name implies: 0 for rst_n, nreset or aresetn, and 1 for
/// rst, i_reset or sys_rst. Nothing for any other name, such as reset_value or burst.
std::optional<bool> parse_reset_name(std::string_view port) {
  std::string name = to_lower_case(port);
  std::erase(name, '_');
  for (const std::string_view stem : {"reset", "rst"}) {
    const std::size_t offset = name.find(stem);
    if (offset == std::string::npos) continue;
    const auto is_one_of = [](std::string_view text, std::initializer_list<std::string_view> list) {
      return std::ranges::contains(list, text);
    };
    const std::string prefix = name.substr(0, offset);
    const std::string suffix = name.substr(offset + stem.size());
    const bool is_low_prefix = is_one_of(prefix, {"n", "in", "na"});
    const bool is_low_suffix = is_one_of(suffix, {"n", "ni", "nin", "b", "l", "bar", "low"});
    const bool is_separate_word = to_lower_case(port).contains("_" + std::string(stem));
    if ((is_low_prefix || is_separate_word ||
         is_one_of(prefix, {"", "i", "a", "s", "h", "sys", "sync", "async"})) &&
        (is_low_suffix || is_one_of(suffix, {"", "i", "in"}))) {
      return !(is_low_suffix || (is_low_prefix && prefix != "in"));
    }
  }
  return std::nullopt;
}

/// A value of three-valued simulation: which of 0 and 1 it can be.
struct Ternary {
  bool can_be_low = true;
  bool can_be_high = true;

  Ternary operator~() const { return {can_be_high, can_be_low}; }
  Ternary operator&(Ternary other) const {
    return {can_be_low || other.can_be_low, can_be_high && other.can_be_high};
  }
  Ternary operator|(Ternary other) const { return ~(~*this & ~other); }
};

Ternary evaluate_gate(Netlist::Function function, Ternary a, Ternary b, Ternary select) {
  switch (function) {
    using enum Netlist::Function;
    case kNot:
      return ~a;
    case kAnd:
      return a & b;
    case kOr:
      return a | b;
    case kXor:
      return (a & ~b) | (~a & b);
    case kXnor:
      return (a & b) | (~a & ~b);
    case kNand:
      return ~(a & b);
    case kNor:
      return ~(a | b);
    case kAndNot:
      return a & ~b;
    case kOrNot:
      return a | ~b;
    case kMux:
      return (select & b) | (~select & a) | (a & b);
  }
  std::unreachable();
}

struct ForcedRegisters {
  std::size_t async_count = 0;
  std::size_t total_count = 0;
};

/// How many flip-flops one input forces to a constant, whatever the other inputs and the state.
ForcedRegisters count_forced_registers(const Netlist& netlist, Netlist::Net input, bool level) {
  std::vector<Ternary> values(netlist.nets);
  values[0] = {true, false};
  values[1] = {false, true};
  values[input] = values[level ? 1 : 0];
  for (const Netlist::Gate& gate : netlist.gates) {
    values[gate.out] =
        evaluate_gate(gate.function, values[gate.in[0]], values[gate.in[1]], values[gate.in[2]]);
  }
  ForcedRegisters forced;
  for (const Netlist::Flop& flop : netlist.flops) {
    const bool is_reset = !values[flop.reset_n].can_be_high;
    forced.async_count += is_reset ? 1 : 0;
    forced.total_count += is_reset || values[flop.d].can_be_low != values[flop.d].can_be_high;
  }
  return forced;
}

/// The level at which `port` resets registers: by their logic, or else by its name. Unless
/// `is_declared`, nothing for a port that has no conventional name and no asynchronous effect.
std::optional<bool> infer_reset_level(const Netlist& netlist, const std::string& port,
                                      bool is_declared) {
  const Netlist::Net net = netlist.inputs.at(port).front();
  const ForcedRegisters low = count_forced_registers(netlist, net, false);
  const ForcedRegisters high = count_forced_registers(netlist, net, true);
  if (low.async_count != high.async_count) return high.async_count > low.async_count;
  const std::optional<bool> named_level = parse_reset_name(port);
  if (!named_level && !is_declared) return std::nullopt;
  if (low.total_count != high.total_count) return high.total_count > low.total_count;
  return named_level.value_or(true);
}

void check_control_port(const Netlist& netlist, const std::string& port, const std::string& role) {
  if (!netlist.inputs.contains(port)) {
    throw InputError(role + " " + quote_string(port) + " is not an input port" +
                     format_suggestion(port, {std::from_range, netlist.inputs | std::views::keys}));
  }
  if (netlist.inputs.at(port).size() != 1) {
    throw InputError(role + " " + quote_string(port) + " must be 1 bit wide");
  }
}

std::string resolve_clock(const Netlist& netlist, const std::string& declared) {
  if (!declared.empty()) {
    check_control_port(netlist, declared, "clock");
    if (netlist.clock.empty() || netlist.clock == declared) return declared;
    throw InputError("the registers are clocked by " + quote_string(netlist.clock) + ", not by " +
                     quote_string(declared));
  }
  if (!netlist.clock.empty()) return netlist.clock;
  for (const auto& [port, bus] : netlist.inputs) {
    constexpr std::array<std::string_view, 5> kNames{"clk", "clock", "clk_i", "i_clk", "ck"};
    if (bus.size() != 1 || !std::ranges::contains(kNames, to_lower_case(port))) continue;
    const auto reads_port = [&](const auto& nets) { return std::ranges::contains(nets, bus[0]); };
    if (std::ranges::none_of(netlist.gates, reads_port, &Netlist::Gate::in) &&
        std::ranges::none_of(netlist.outputs | std::views::values, reads_port)) {
      return port;
    }
  }
  return "";
}

}  // namespace

void resolve_control_ports(Design& design) {
  const Netlist& netlist = design.netlist;
  design.clock = resolve_clock(netlist, design.spec.clock);
  for (const std::string& reset : design.spec.resets) {
    const auto [port, level] = split_assignment(reset);
    check_control_port(netlist, port, "reset");
    if (port == design.clock) throw InputError("reset " + quote_string(port) + " is the clock");
    const std::string word = to_lower_case(level.value_or("1"));
    if (word != "0" && word != "1" && word != "low" && word != "high") {
      throw InputError("the level of reset " + quote_string(port) + " must be 0 or 1, not " +
                       quote_string(*level));
    }
    design.resets.push_back(
        {port, level ? word == "1" || word == "high" : *infer_reset_level(netlist, port, true)});
  }
  if (!design.spec.resets.empty()) return;

  Netlist::Bus async_resets;
  for (const Netlist::Flop& flop : netlist.flops) {
    if (flop.reset_n != 1) async_resets.push_back(flop.reset_n);
  }
  const std::vector<bool> reaches_reset = async_resets.empty()
                                              ? std::vector<bool>(netlist.nets)
                                              : compute_fanin_cone(netlist, async_resets);
  for (const auto& [port, bus] : netlist.inputs) {
    if (bus.size() != 1 || port == design.clock) continue;
    if (!reaches_reset[bus[0]] && !parse_reset_name(port)) continue;
    if (const auto level = infer_reset_level(netlist, port, false)) {
      design.resets.push_back({port, *level});
    }
  }
}

}  // namespace pulsesim::logic
