#include "tb/harness/random_network.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "sim/neuron/chip/chip_descriptor.h"

namespace pulsesim::test {
namespace {

int draw_weight(SplitMix& random) {
  constexpr std::array kCornerCases{neuron::kMinWeight, -2047, -1, 0, 1, 2046, neuron::kMaxWeight};
  if (random.next_below(8) == 0) return kCornerCases[random.next_below(kCornerCases.size())];
  return neuron::kMinWeight + static_cast<int>(random.next_below(4096));
}

neuron::Activation draw_activation(int max_window, SplitMix& random) {
  neuron::Activation activation;
  activation.window = neuron::Activation::kMinWindow;
  while (activation.window < max_window && random.next_below(4) != 0) activation.window *= 2;
  activation.gain = 1 + static_cast<int>(random.next_below(neuron::Activation::kMaxGain));
  if (random.next_below(2) == 0) {
    for (std::uint16_t& point : activation.table) point = random.next_below(neuron::kFullLevel);
  }
  return activation;
}

}  // namespace

neuron::Network make_random_network(const Shape& shape, SplitMix& random) {
  neuron::Network network;
  network.chip = shape.chip;
  network.invert_inputs = random.next_below(2) == 0;
  for (std::size_t i = 0; i < shape.inputs; ++i)
    network.inputs.push_back({"x" + std::to_string(i)});
  network.neurons.resize(shape.neurons);
  network.outputs.resize(shape.neurons);
  std::ranges::iota(network.outputs, 0);

  std::vector<std::size_t> neuron_index = network.outputs;
  if (shape.width == 0) std::shuffle(neuron_index.begin(), neuron_index.end(), random);
  for (std::size_t n = 0; n < shape.neurons; ++n) {
    neuron::Neuron& neuron = network.neurons[neuron_index[n]];
    neuron.name = "n" + std::to_string(n);
    std::size_t first = 0;
    std::size_t count = shape.inputs + (shape.loops ? shape.neurons : n);
    if (shape.width > 0 && !shape.loops) {
      first = n < shape.width ? 0 : shape.inputs + (n / shape.width - 1) * shape.width;
      count = n < shape.width ? shape.inputs : shape.width;
    }
    for (std::size_t pin_count = count == 0 ? 0 : 1 + random.next_below(neuron::kFanIn);
         pin_count > 0; --pin_count) {
      const std::size_t source = first + random.next_below(count);
      neuron.sources.push_back(
          source < shape.inputs ? source : shape.inputs + neuron_index[source - shape.inputs]);
      neuron.weights.push_back(draw_weight(random));
    }
    neuron.bias = draw_weight(random);
    if (get_descriptor(shape.chip).has_activation) {
      neuron.activation = draw_activation(shape.max_window, random);
    }
  }
  return network;
}

neuron::Patterns make_random_patterns(std::size_t count, std::size_t inputs, SplitMix& random) {
  neuron::Patterns patterns{count, inputs, std::vector<std::uint16_t>(count * inputs)};
  for (std::uint16_t& level : patterns.levels) {
    level = random.next_below(4) == 0 ? neuron::kFullLevel * random.next_below(2)
                                      : random.next_below(neuron::kFullLevel);
  }
  return patterns;
}

}  // namespace pulsesim::test
