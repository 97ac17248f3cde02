// The programs of the chip-per-lane engine, derived from a design's stages.
#pragma once

#include "sim/neuron/lanes/chip_designs.h"

namespace pulsesim::neuron {

/// The buffer to which an OpenLoopStream writes. It is otherwise unused after loading.
constexpr lanes::BufferId kStreamBuffer = lanes::kPort;

/// A pattern stage that reads kStreamBuffer in place of the earlier stages' exports.
struct ClosedLoopStage {
  lanes::Program outputs;  ///< the fan-in cone of kOutputs alone; it changes no state
  lanes::Program update;   ///< the whole stage
};

struct ChipLaneCode {
  const lanes::StagedDesign* design = nullptr;
  bool is_open_loop = false;  ///< the design reads no pulses, so its stream is kOutputs itself
  lanes::Program pack;        ///< copies one period's words to kStreamBuffer
  std::uint32_t stream_word_count = 0;

  ClosedLoopStage full, fast;    ///< `fast` applies while the guard is 0
  std::uint32_t guard_word = 0;  ///< of kStreamBuffer, if the design has a fast path

  /// The outputs of a period depend on no source of that period, and one byte holds them. The
  /// engine can then evaluate every chip once for each period, whatever the wiring.
  bool is_supported = false;
};

/// Derived once in each process.
[[nodiscard]] const ChipLaneCode& get_chip_lane_code(const lanes::StagedDesign& design);

}  // namespace pulsesim::neuron
