// A netlist prepared for fault grading: its fault list, and a name and a block for every net.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/logic/faults/fault.h"

namespace pulsesim::faults {

/// The limit on gates and flip-flops. Grading time grows with the square of their number.
constexpr std::size_t kMaxGradedCellCount = 250'000;

/// How reports identify a net.
struct FaultSite {
  std::string name;       ///< the RTL's name, such as "u_sigmoid.walk_q[3]", or else the gate's
  std::string feeds;      ///< for a net without an RTL name: a named net in its fanout cone
  std::size_t block = 0;  ///< an index into Circuit::blocks
};

struct CircuitOptions {
  std::string clock = "clk_i";  ///< ignored if there is no such input, as is a reset
  std::map<std::string, bool> resets{{"rst_ni", false}};  ///< the active level of each reset port
  std::string top_block = "logic";  ///< the block of the cells that are outside every instance
  /// Whether cell names have instance paths. If not, a cell is in the block of the net it feeds.
  bool has_cell_paths = true;
};

struct Circuit {
  /// Throws InputError if the netlist has more than kMaxGradedCellCount cells.
  explicit Circuit(logic::Netlist gates, const CircuitOptions& options = {});

  /// The index in `inputs` of a port's lowest bit.
  [[nodiscard]] std::size_t get_input_index(const std::string& port) const;

  logic::Netlist netlist;
  logic::Netlist::Net clock = 0;  ///< 0 if there is none
  std::map<std::string, bool> resets;
  logic::Netlist::Bus inputs;  ///< all but the clock, with the ports in order of name
  std::vector<std::string> blocks;
  std::vector<FaultSite> sites;  ///< by net
  std::vector<Fault> faults;     ///< both values on every input, gate and flip-flop
};

}  // namespace pulsesim::faults
