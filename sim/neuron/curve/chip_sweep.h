// A board and patterns that put a chip at each x of a curve.
#pragma once

#include <vector>

#include "sim/neuron/curve/targets.h"
#include "sim/neuron/network/patterns.h"

namespace pulsesim::neuron::curve {

constexpr double kFullSum = kWeightCount * -double{kMinWeight};  // bias + sum of w x at x = 1

struct ChipSweep {
  struct Cell {
    std::size_t pattern;
    std::size_t neuron;
  };

  Network network;
  Patterns patterns;
  std::vector<Cell> cells;  ///< where each x is to be read
};

ChipSweep make_chip_sweep(const ChipSetup& setup, const std::vector<double>& xs);

}  // namespace pulsesim::neuron::curve
