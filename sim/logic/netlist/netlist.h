// A flat design of simple gates and flip-flops on one rising clock edge.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace pulsesim::logic {

struct Netlist {
  /// Nets 0 and 1 are those constants.
  using Net = std::uint32_t;
  using Bus = std::vector<Net>;  ///< least significant bit first

  enum class Function { kNot, kAnd, kOr, kXor, kXnor, kNand, kNor, kAndNot, kOrNot, kMux };

  struct Gate {
    Function function = Function::kNot;
    std::array<Net, 3> in{};  ///< A, B, S; 0 if unused. kAndNot is A & ~B, and kMux is S ? B : A
    Net out = 0;
    std::string name{};  ///< the cell name, which starts with the path of its instance
  };

  struct Flop {
    Net d = 0;
    Net q = 0;
    Net reset_n = 1;  ///< asynchronous, active low; the constant 1 if there is none
    bool reset_value = false;
    std::string name{};  ///< the RTL register bit, or else the cell; empty if the RTL has neither
    bool initial_value = false;
  };

  std::size_t nets = 2;
  std::vector<Gate> gates;  ///< in topological order
  std::vector<Flop> flops;
  std::map<std::string, Bus> inputs;  ///< includes the clock
  std::map<std::string, Bus> outputs;
  std::map<std::string, Bus> wires;     ///< named RTL signals, such as "u_sigmoid.walk_q"
  std::vector<std::string> port_order;  ///< inputs and outputs, as declared
  std::set<std::string> signed_ports;
  std::map<std::string, int> lowest_bits;  ///< by wire: its lowest index as declared, if not 0
  std::string clock;  ///< the input that clocks every flip-flop; empty if there is no flip-flop

  /// Whether a register loads a variable asynchronously. It is modelled with synchronous logic,
  /// which is exact provided that inputs change at most once between two rising edges.
  bool has_async_load = false;

  Net add_net() { return static_cast<Net>(nets++); }

  /// Appends a gate that drives a new net, and returns that net.
  Net add_gate(Function function, Net a, Net b = 0, Net select = 0) {
    gates.push_back({function, {a, b, select}, add_net()});
    return gates.back().out;
  }
};

inline constexpr std::size_t kMaxCellCount = 4'000'000;

/// Reads the top module of Yosys's JSON. Throws InputError, with the signal and its source line,
/// for what a cycle-based simulator cannot simulate exactly: a second, gated or falling-edge clock,
/// a clock used as data, a latch, a combinational loop, multiple drivers, tri-state logic or
/// `inout`.
[[nodiscard]] Netlist parse_netlist(std::string_view json);

}  // namespace pulsesim::logic
