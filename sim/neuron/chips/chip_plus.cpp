// The descriptor of the "plus" chip, which has a programmable activation function.
#include <bit>

#include "Vpulsesim_chip_plus/Vpulsesim_chip_plus.h"
#include "sim/neuron/chip/chip_descriptor.h"
#include "sim/neuron/chip/plus_registers.h"
#include "sim/neuron/model/model_plus.h"
#include "sim/neuron/verilated/verilated_chip.h"

namespace pulsesim::neuron {
namespace {

void append_plus_settings(const Neuron& neuron, std::vector<RegisterWrite>& writes) {
  const auto write = [&](PlusAddress addr, unsigned value) {
    writes.push_back({addr, static_cast<std::uint16_t>(value & 0xfff)});
  };
  const unsigned used = (1U << neuron.sources.size()) - 1;
  write(kUsedLow, used);
  write(kUsedHigh, used >> 12);
  write(kWindow, std::countr_zero<unsigned>(neuron.activation.window / Activation::kMinWindow));
  write(kGain, neuron.activation.gain);
  for (int k = 0; k < Activation::kPoints; ++k) {
    write(kIndex, k);
    write(kPoint, neuron.activation.table[k]);
  }
}

}  // namespace

ChipDescriptor describe_chip_plus() {
  return {.kind = ChipKind::kPlus,
          .name = "plus",
          .module = "pn_plus",
          .sample_clocks = kFrameClocks,
          .output_latency_samples = 2,
          .inverts_output = false,
          .has_activation = true,
          .has_center = false,
          .encoder = EncoderKind::kIndependent,
          .unrolled_period = Activation::kMinWindow * kFrameClocks,
          .append_settings = append_plus_settings,
          .create_verilated = create_verilated_chip<Vpulsesim_chip_plus>,
          .create_model = model::make_plus_chip};
}

}  // namespace pulsesim::neuron
