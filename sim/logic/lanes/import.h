// Netlist import: builds one clock cycle of a gate netlist in a Graph.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "sim/logic/lanes/graph.h"
#include "sim/logic/lanes/unsupported_design_error.h"
#include "sim/logic/netlist/netlist.h"

namespace pulsesim::lanes {

struct ClockLogic {
  Lits nets;        ///< by net: its settled value before the rising edge
  Lits next_state;  ///< by flip-flop: its value after the rising edge
};

/// Returns what the readers of `net` see, given the value that its driver produces. Used for fault
/// injection. It may be called twice for a net in the fanin of an asynchronous reset.
using NetFilter = std::function<Lit(logic::Netlist::Net net, Lit driven)>;

/// One cycle: apply `inputs` (by port, least significant bit first; an absent port is 0), settle,
/// apply the rising edge, settle. `state` has a literal for each flip-flop. To unroll, pass one
/// call's next_state to the next call.
///
/// An asynchronous reset acts as soon as it is low, before or after the edge. Throws
/// UnsupportedDesignError if a flip-flop's reset depends on that flip-flop's own output.
[[nodiscard]] ClockLogic import_clock(Graph& graph, const logic::Netlist& netlist,
                                      const std::map<std::string, Lits>& inputs, const Lits& state,
                                      const NetFilter& filter = {});

/// The function of one netlist gate on the values of its pins A, B and S.
[[nodiscard]] Lit make_gate(Graph& graph, logic::Netlist::Function function, Lit a, Lit b,
                            Lit select);

}  // namespace pulsesim::lanes
