// The programs of a lane array, specialized for its chips: settings that are equal in all lanes
// become constants, and logic that then cannot reach Out is removed.
#pragma once

#include <array>
#include <optional>

#include "sim/neuron/board/chip_array.h"
#include "sim/neuron/lanes/config_loader.h"

namespace pulsesim::neuron {

struct ArrayCode {
  /// The buffers of `step_weight` besides kConfig. kMoves points into an array of ChipArray::Move.
  enum Buffer : lanes::BufferId { kEvenPort = lanes::kSources, kOddPort, kMoves };

  /// For each weight, one Move in each iteration: two clocks of the registers that its UD reaches.
  std::array<lanes::Executable, kWeightCount> step_weight;

  lanes::Executable open_loop;  ///< the shared and instance stages
  lanes::Executable pattern;
  lanes::Executable fast_pattern;      ///< replaces `pattern` while the guard is 0 in all lanes
  std::optional<std::uint32_t> guard;  ///< a word of kInstanceExports
};

/// `loader` holds chips of this kind in all of its lanes.
[[nodiscard]] ArrayCode generate_array_code(ChipKind chip, const ConfigLoader& loader,
                                            lanes::InstructionSet set);

}  // namespace pulsesim::neuron
