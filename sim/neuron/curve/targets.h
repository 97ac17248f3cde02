// Makes a SweepTarget of a chip or a block.
#pragma once

#include "sim/neuron/chip/chip.h"
#include "sim/neuron/curve/blocks.h"
#include "sim/neuron/curve/curve.h"

namespace pulsesim::neuron::curve {

struct ChipSetup {
  ChipKind chip = ChipKind::k1995;
  int fan_in = 4;  ///< the inputs in use; a sum that needs more gets them
  Activation activation;
  std::string engine;
};

/// The inputs are held high, and the weights in use and the bias share the sum equally. The points
/// of a "plus" chip span its table, and a few more lead out to the ends of the range.
[[nodiscard]] SweepTarget make_chip_target(const ChipSetup& setup, std::size_t point_count);

/// The members of Operands that only some blocks have.
enum class Operand { kB, kSelect, kUsed };

[[nodiscard]] bool has_operand(const Block& block, Operand operand);

/// Sweeps input a. The other operands are those of `fixed`.
[[nodiscard]] SweepTarget make_block_target(const Block& block, const Operands& fixed,
                                            std::size_t point_count);

}  // namespace pulsesim::neuron::curve
