// Writes a random network to STEM.toml and patterns for it to STEM.csv:
//   make_workload STEM CHIP CHIP_COUNT WIDTH WINDOW PATTERN_COUNT SEED
// The chips form layers of WIDTH, and the last layer is the output. With a WIDTH of 0 any chip may
// read any other, which makes loops. Each chip reads 16 sources, or as many as there are.
#include <fmt/os.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "sim/neuron/chip/chip_descriptor.h"
#include "sim/neuron/network/network.h"
#include "sim/support/random.h"

namespace pulsesim::neuron {
namespace {

Network make_network(ChipKind chip, std::size_t chip_count, std::size_t width, int window,
                     SplitMix& random) {
  const auto draw_weight = [&] { return kMinWeight + static_cast<int>(random.next_below(4096)); };
  Network network;
  network.chip = chip;
  for (std::size_t index = 0; index < kFanIn; ++index)
    network.inputs.push_back({fmt::format("x{}", index)});
  for (std::size_t index = 0; index < chip_count; ++index) {
    std::size_t first_source = 0;
    std::size_t source_count = kFanIn + (width == 0 ? chip_count : 0);
    if (width > 0 && index >= width) {
      first_source = kFanIn + (index / width - 1) * width;
      source_count = width;
    }
    Neuron& neuron = network.neurons.emplace_back();
    neuron.name = fmt::format("n{}", index);
    neuron.bias = draw_weight();
    if (get_descriptor(chip).has_activation) neuron.activation.window = window;
    while (neuron.sources.size() < std::min<std::size_t>(kFanIn, source_count)) {
      const std::size_t source = first_source + random.next_below(source_count);
      if (std::ranges::contains(neuron.sources, source)) continue;
      neuron.sources.push_back(source);
      neuron.weights.push_back(draw_weight());
    }
    if (width == 0 || index + width >= chip_count) network.outputs.push_back(index);
  }
  return network;
}

}  // namespace
}  // namespace pulsesim::neuron

int main(int argc, char** argv) {
  using namespace pulsesim;
  if (argc != 8 || neuron::find_descriptor(argv[2]) == nullptr) return 2;
  const std::string stem = argv[1];
  SplitMix random(std::stoull(argv[7]));
  const neuron::Network network =
      neuron::make_network(neuron::find_descriptor(argv[2])->kind, std::stoul(argv[3]),
                           std::stoul(argv[4]), std::stoi(argv[5]), random);
  fmt::output_file(stem + ".toml").print("{}", format_network(network));

  fmt::ostream csv = fmt::output_file(stem + ".csv");
  for (const auto& input : network.inputs)
    csv.print("{}{}", input.name, &input == &network.inputs.back() ? '\n' : ',');
  for (std::size_t row_count = std::stoul(argv[6]); row_count > 0; --row_count) {
    for (std::size_t column = 1; column <= neuron::kFanIn; ++column) {
      csv.print("{:.4f}{}", random.next_uniform(), column < neuron::kFanIn ? ',' : '\n');
    }
  }
  return 0;
}
