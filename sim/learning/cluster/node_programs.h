// The gates of pn_cluster_node as lane programs, with one node in each lane.
#pragma once

#include "sim/logic/lanes/executable.h"
#include "sim/logic/lanes/words.h"
#include "sim/logic/netlist/netlist.h"
#include "sim/neuron/chip/chip.h"

namespace pulsesim::learning {

/// The frames in one iteration of a group program. The chip's frame counters repeat after them.
constexpr std::size_t kGroupFrames = neuron::Activation::kMinWindow;
constexpr std::size_t kGroupClocks = kGroupFrames * neuron::kFrameClocks;

enum NodeBuffer : lanes::BufferId {
  kNodeState,   ///< a word for each flip-flop
  kNodeLevels,  ///< kLevelBits words for each input
  kNodePins     ///< indexed by NodePin
};

enum NodePin : std::uint32_t {
  kLearnPins = 0,                         ///< learn_i in each frame of a group
  kCountPin = kLearnPins + kGroupFrames,  ///< count Out in each frame of a group
  kClearPin,                              ///< clear_i on the first clock of a group
  kCountOutputs,                          ///< count_o at the start of a group
  // The pins of the single-clock program.
  kResetPin = kCountOutputs + 10,
  kReadPin,    ///< rw_i
  kTogglePin,  ///< high on even clocks
  kAddressPins,
  kInitPins = kAddressPins + 5,
  kInitOutputs = kInitPins + 12,  ///< init_o before the edge
  kNodePinCount = kInitOutputs + 12
};

[[nodiscard]] const logic::Netlist& get_node_netlist();

/// One clock of all the gates, with learn_i, clear_i and count_i low.
[[nodiscard]] lanes::Executable compile_node_clock(lanes::InstructionSet set);

/// kGroupClocks clocks with the port idle. `state` is that of loaded nodes at the start of a group;
/// their settings other than the gain become constants. Without `learns`, learn_i is low, and no
/// weight may be at the limit towards which toggle_i first steps it.
[[nodiscard]] lanes::Executable compile_node_group(lanes::InstructionSet set,
                                                   const lanes::Words& state, bool learns);

}  // namespace pulsesim::learning
