// The descriptor of the "distance" chip, which is a radial basis neuron.
#include <algorithm>
#include <bit>
#include <cmath>

#include "Vpulsesim_chip_distance/Vpulsesim_chip_distance.h"
#include "sim/neuron/chip/chip_descriptor.h"
#include "sim/neuron/chip/distance_registers.h"
#include "sim/neuron/model/model_distance.h"
#include "sim/neuron/verilated/verilated_chip.h"

namespace pulsesim::neuron {
namespace {

/// The gain is 1 / the smallest width, and each input's scale is that width over its own.
void append_distance_settings(const Neuron& neuron, std::vector<RegisterWrite>& writes) {
  namespace registers = distance_registers;
  const auto write = [&](registers::Address addr, unsigned value) {
    writes.push_back({addr, static_cast<std::uint16_t>(value & 0xfff)});
  };
  std::vector<double> widths = neuron.distance.widths;
  widths.resize(std::max<std::size_t>(neuron.sources.size(), 1), 1);
  const double min_width = std::ranges::min(widths);
  widths.resize(kFanIn, min_width);

  const unsigned used = (1U << neuron.sources.size()) - 1;
  write(registers::kUsedLow, used);
  write(registers::kUsedHigh, used >> 12);
  write(registers::kMode,
        std::countr_zero<unsigned>(neuron.activation.window / Activation::kMinWindow) |
            (neuron.distance.metric == Metric::kManhattan ? registers::kManhattanBit : 0));
  write(registers::kGain, registers::encode_gain(1 / min_width));
  write(registers::kIndex, 0);
  for (const std::uint16_t point : neuron.activation.table) write(registers::kEntry, point);
  for (const double width : widths) {
    write(registers::kEntry, std::max(std::lround(kFullLevel * min_width / width) - 1, 0L));
  }
}

}  // namespace

ChipDescriptor describe_chip_distance() {
  return {.kind = ChipKind::kDistance,
          .name = "distance",
          .module = "pn_distance",
          .sample_clocks = kFrameClocks,
          .output_latency_samples = 2,
          .inverts_output = false,
          .has_activation = true,
          .has_center = true,
          .encoder = EncoderKind::kShared,
          .unrolled_period = Activation::kMinWindow * kFrameClocks,
          .append_settings = append_distance_settings,
          .create_verilated = create_verilated_chip<Vpulsesim_chip_distance>,
          .create_model = model::make_distance_chip};
}

}  // namespace pulsesim::neuron
