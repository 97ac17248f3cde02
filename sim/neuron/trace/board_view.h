// The signals in the trace of a run, and their names.
#pragma once

#include <string>
#include <vector>

#include "sim/neuron/network/network.h"
#include "sim/neuron/trace/dut_factory.h"
#include "sim/neuron/trace/probed_factory.h"

namespace pulsesim::neuron {

struct BoardView {
  /// A multiplexed run has one chip, and an encoder for each In pin that a neuron uses.
  BoardView(const Network& network, bool is_multiplexed);

  /// With `duts`, the inner signals of the chips and the encoders too. Throws InputError if there
  /// are too many for that.
  std::vector<logic::Probe> get_probes(int clock_bits, DutFactory* duts) const;

  std::vector<ChipKind> chip_kinds;  ///< of each neuron
  EncoderKind encoder_kind;
  bool multiplexed;
  std::vector<std::string> input_names;
  std::vector<std::string> chip_names;

  bool clk = false;
  bool rst = false;
  std::uint64_t clock = 0;    ///< two's complement, in the width that probes() was given
  std::uint32_t pattern = 0;  ///< from 1
  std::uint16_t neuron = 0;   ///< from 1: the one that a multiplexed chip is playing
  std::vector<std::uint8_t> input_pulses;
  std::vector<std::uint8_t> chip_pulses;  ///< after the board's inverter
  std::vector<ChipPins> chips;
};

}  // namespace pulsesim::neuron
