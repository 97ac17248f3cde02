#include <algorithm>
#include <array>

#include "sim/neuron/chip/chip_descriptor.h"

namespace pulsesim::neuron {

// chip_list.inc is generated, with a line PULSESIM_CHIP(NAME) for each file chip_NAME.cpp.
#define PULSESIM_CHIP(name) ChipDescriptor describe_chip_##name();
#include "chip_list.inc"
#undef PULSESIM_CHIP

std::span<const ChipDescriptor> get_descriptors() {
#define PULSESIM_CHIP(name) describe_chip_##name(),
  static const std::array descriptors = {
#include "chip_list.inc"
  };
#undef PULSESIM_CHIP
  return descriptors;
}

const ChipDescriptor& get_descriptor(ChipKind kind) {
  return *std::ranges::find(get_descriptors(), kind, &ChipDescriptor::kind);
}

const ChipDescriptor* find_descriptor(std::string_view name_or_module) {
  for (const ChipDescriptor& chip : get_descriptors()) {
    if (name_or_module == chip.name || name_or_module == chip.module) return &chip;
  }
  return nullptr;
}

std::vector<std::string> get_chip_names() {
  std::vector<std::string> names;
  for (const ChipDescriptor& chip : get_descriptors()) names.emplace_back(chip.name);
  return names;
}

}  // namespace pulsesim::neuron
