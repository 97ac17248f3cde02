// The weights and settings of some chips, one chip a lane, as the host loads them through the pins.
#pragma once

#include <array>
#include <span>

#include "sim/logic/lanes/words.h"
#include "sim/neuron/board/board.h"
#include "sim/neuron/lanes/chip_designs.h"

namespace pulsesim::neuron {

class ConfigLoader {
 public:
  static constexpr unsigned kFirstUdPin = 18;  ///< in the buffer kPort

  /// Loads `instances[n]` into lane n. They are of one kind, and at most a word of them. Throws
  /// lanes::UnsupportedDesignError unless the result is the same from all-0 and all-1 power-up
  /// states, and the host's toggling of UD holds it.
  ConfigLoader(std::span<const ChipInstance* const> instances, lanes::InstructionSet set);

  /// Runs the `prepare` stage on the current weights.
  void update_constants();

  /// The buffer kConstants, in whole words.
  [[nodiscard]] const lanes::Words& get_constants() const { return constants_; }

  /// The buffer kConfig.
  [[nodiscard]] lanes::Words& get_config() { return config_; }

  /// The buffer kPort on even (0) or odd (1) clocks after loading.
  [[nodiscard]] const lanes::Words& get_holding_port(int parity) const {
    return holding_ports_.at(parity);
  }

 private:
  void apply_clock(std::size_t register_word, lanes::Words& port);

  const lanes::StagedDesign& design_;
  const lanes::Executable& load_;
  const lanes::Executable& prepare_;
  lanes::Words config_;  // the buffer kConfig, then room for one more copy of the registers
  std::array<lanes::Words, 2> holding_ports_;  // kPort on even and odd clocks after loading
  lanes::Words port_, constants_;
};

}  // namespace pulsesim::neuron
