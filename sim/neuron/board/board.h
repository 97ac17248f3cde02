// A network as hardware: chip instances, wires, and the words that the host writes to each chip.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/neuron/network/network.h"

namespace pulsesim::neuron {

struct ChipInstance {
  ChipKind chip = ChipKind::k1995;
  /// What is on In 0, 1, ...: encoder i is source i, and instance s is source inputs + s. The other
  /// In pins are tied low.
  std::vector<std::size_t> sources;
  std::uint16_t invert_in = 0;        ///< the In pins that have an inverter
  std::vector<RegisterWrite> writes;  ///< the weights, then the settings
  std::uint32_t negative = 0;         ///< a bit mask of the weights that are below zero
  int window = 1;                     ///< the samples over which the chip averages its inputs

  /// The levels on the In pins before the inverters, given the pulse of each source.
  template <class Pulse>
  std::uint16_t gather(const Pulse& pulse) const {
    std::uint16_t pins = 0;
    for (std::size_t pin = 0; pin < sources.size(); ++pin) pins |= pulse(sources[pin]) << pin;
    return pins;
  }
};

struct Board {
  ChipKind chip = ChipKind::k1995;  ///< every instance has the timing and polarity of this chip
  std::size_t inputs = 0;
  std::vector<ChipInstance> instances;
  EncoderKind encoder = EncoderKind::kIndependent;  ///< of all inputs

  bool inverts_out() const { return get_descriptor(chip).inverts_output; }
};

[[nodiscard]] ChipInstance make_instance(const Network& network, const Neuron& neuron);

/// Shared-number encoders if any of the chips needs them.
[[nodiscard]] EncoderKind select_encoder_kind(const std::vector<ChipInstance>& instances);

[[nodiscard]] Board make_board(const Network& network);

/// The structure and timing of a board's connection graph.
struct BoardTopology {
  std::vector<std::size_t> order;   ///< the instances in topological order, loops aside
  std::vector<std::size_t> layer;   ///< for each instance: 0 if it reads no other, and so on
  std::vector<std::size_t> looped;  ///< the instances that are on a loop
  /// The first sample in which every output comes wholly from valid inputs. Pulses go once round
  /// a loop.
  std::uint64_t settling_samples = 0;
  /// With held weights, all of the board's counters repeat after this many clocks.
  std::uint64_t cycle_clocks = 0;
  std::uint64_t max_window = 1;  ///< in samples
};

[[nodiscard]] BoardTopology analyze_topology(const Board& board);

/// The first sample in which a chip's output is valid, if its inputs are from `first_valid_input`.
[[nodiscard]] std::uint64_t compute_first_valid_sample(const ChipInstance& instance,
                                                       std::uint64_t first_valid_input);

}  // namespace pulsesim::neuron
