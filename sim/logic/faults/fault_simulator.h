// Simulates one copy of a netlist in each lane of the lane engine. A stuck-at fault is an AND or an
// OR with a mask of lanes.
//
//   FaultSimulator simulator(netlist, {.inputs = inputs, .observed = outputs, .injections =
//   faults}); simulator.run(input_words[0], output_words[0], cycle_count);
#pragma once

#include <vector>

#include "sim/logic/faults/fault.h"
#include "sim/logic/lanes/executable.h"
#include "sim/logic/lanes/graph.h"
#include "sim/logic/lanes/words.h"

namespace pulsesim::faults {

/// The lanes in a word of the selected instruction set.
[[nodiscard]] std::size_t get_lane_count();

inline void set_lane(lanes::Limb* word, std::size_t lane, bool value = true) {
  const lanes::Limb mask = lanes::Limb{1} << lane % 64;
  word[lane / 64] = value ? word[lane / 64] | mask : word[lane / 64] & ~mask;
}

/// `lit` with the lanes of masks[0] forced to 0 and those of masks[1] forced to 1.
inline lanes::Lit apply_masks(lanes::Graph& graph, lanes::Lit lit,
                              std::array<lanes::Lit, 2> masks) {
  return graph.make_or(graph.make_and(lit, lanes::invert(masks[0])), masks[1]);
}

struct SimulatorOptions {
  logic::Netlist::Bus inputs{};     ///< the input nets that run() reads, in that order
  logic::Netlist::Bus tied_high{};  ///< input nets that are 1. All other input nets are 0
  logic::Netlist::Bus observed{};   ///< the nets that run() writes, in that order
  std::vector<Injection> injections{};
  logic::Netlist::Net clock = 0;  ///< a lane in which this net is stuck has no clock edges
  bool broadcast_inputs = false;  ///< an input is one limb, all 0 or all 1, and not a whole word
};

class FaultSimulator {
 public:
  FaultSimulator(const logic::Netlist& netlist, const SimulatorOptions& options);

  /// Simulates whole cycles. `inputs` and `observed` are indexed by cycle, then by position in the
  /// options. A net is observed before the cycle's rising edge.
  void run(const lanes::Limb* inputs, lanes::Limb* observed, std::size_t cycle_count);

  /// A word for each flip-flop, before any fault on its output. It starts at the initial values.
  lanes::Words state;

 private:
  lanes::Words masks_;
  lanes::Executable executable_;
};

}  // namespace pulsesim::faults
