// Random networks and patterns, for tests and benchmarks.
#pragma once

#include "sim/neuron/network/network.h"
#include "sim/neuron/network/patterns.h"
#include "sim/support/random.h"

namespace pulsesim::test {

struct Shape {
  neuron::ChipKind chip = neuron::ChipKind::k1995;
  std::size_t inputs = 4;
  std::size_t neurons = 6;
  bool loops = false;
  std::size_t width =
      0;  ///< if not 0, neurons come in layers of this width and read the layer before
  int max_window = 64;
};

/// Every neuron is an output. They are in shuffled order unless they come in layers. One weight in
/// eight is at a limit or next to zero.
neuron::Network make_random_network(const Shape& shape, SplitMix& random);

/// One level in four is 0 or full.
neuron::Patterns make_random_patterns(std::size_t count, std::size_t inputs, SplitMix& random);

}  // namespace pulsesim::test
