// The descriptor of the chip that Glover (1995) fabricated.
#include <numeric>

#include "Vpulsesim_chip_1995/Vpulsesim_chip_1995.h"
#include "sim/neuron/chip/chip_descriptor.h"
#include "sim/neuron/model/model_1995.h"
#include "sim/neuron/verilated/verilated_chip.h"

namespace pulsesim::neuron {

ChipDescriptor describe_chip_1995() {
  constexpr int kSampleClocks = 80;  // the length of the sigmoid's E-sequence
  return {.kind = ChipKind::k1995,
          .name = "1995",
          .module = "pn_chip",
          .sample_clocks = kSampleClocks,
          .output_latency_samples = 0,
          .inverts_output = true,
          .has_activation = false,
          .has_center = false,
          .encoder = EncoderKind::kIndependent,
          .unrolled_period = std::lcm(kFrameClocks, kSampleClocks),
          .append_settings = [](const Neuron&, std::vector<RegisterWrite>&) {},
          .create_verilated = create_verilated_chip<Vpulsesim_chip_1995>,
          .create_model = model::make_1995_chip};
}

}  // namespace pulsesim::neuron
