// Everything that differs between the chips, as data. Each file sim/neuron/chips/chip_NAME.cpp
// defines one descriptor, and the build collects them.
//
//   const ChipDescriptor& chip = get_descriptor(network.chip);
//   const std::uint64_t clock_count = sample_count * chip.sample_clocks;
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/neuron/chip/devices.h"
#include "sim/neuron/chip/neuron.h"

namespace pulsesim::neuron {

struct RegisterWrite {
  std::uint8_t addr = 0;
  std::uint16_t value = 0;  ///< 12 bits
};

struct ChipDescriptor {
  ChipKind kind;
  const char* name;    ///< in network files, and the parameter CHIP of pn_any_chip
  const char* module;  ///< the RTL module

  int sample_clocks;           ///< the duration of one output pulse
  int output_latency_samples;  ///< from the end of a window to the first pulse that reflects it
  bool inverts_output;         ///< a board puts an inverter after Out
  bool has_activation;         ///< the chip has a window, a gain and a table: see Activation
  bool has_center;             ///< its weights are a center: see DistanceSettings
  EncoderKind encoder;         ///< what its inputs need; kShared suits every chip

  /// The clocks that the lane compiler unrolls. Every counter that is independent of the settings
  /// must have a period that divides it.
  int unrolled_period;

  /// Appends the writes to the addresses above the weights. Their count depends only on the chip.
  void (*append_settings)(const Neuron& neuron, std::vector<RegisterWrite>& writes);

  std::unique_ptr<ChipDevice> (*create_verilated)();
  std::unique_ptr<ChipDevice> (*create_model)();  ///< the reference model
};

/// All chips, sorted by name.
[[nodiscard]] std::span<const ChipDescriptor> get_descriptors();
[[nodiscard]] const ChipDescriptor& get_descriptor(ChipKind kind);

/// The chip with this name or RTL module, or null.
[[nodiscard]] const ChipDescriptor* find_descriptor(std::string_view name_or_module);

[[nodiscard]] std::vector<std::string> get_chip_names();

}  // namespace pulsesim::neuron
