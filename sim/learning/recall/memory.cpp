#include "sim/learning/recall/memory.h"

#include <algorithm>
#include <utility>

#include "sim/learning/recall/hamming_memory.h"
#include "sim/learning/recall/hopfield_memory.h"
#include "sim/learning/recall/rbf_memory.h"

namespace pulsesim::learning {

std::vector<neuron::Counts> Memory::count_output_pulses(std::span<const Word> probes,
                                                        std::uint64_t sample_count) {
  const neuron::RunResult result = neuron::simulate(network_, encode_words(probes, network_.inputs),
                                                    {.engine = settings_.engine,
                                                     .samples = sample_count,
                                                     .seed = settings_.seed,
                                                     .outputs_only = true});
  engine_status_ = result.engine;
  std::vector<neuron::Counts> counts(probes.size());
  for (std::size_t probe = 0; probe < probes.size(); ++probe) {
    for (const std::size_t output : network_.outputs)
      counts[probe].push_back(result.ones(probe, output));
  }
  return counts;
}

std::unique_ptr<Memory> make_memory(std::span<const Word> memories, std::span<const Word> probes,
                                    const MemorySettings& settings) {
  switch (settings.method) {
    case RecallMethod::kHebbian:
    case RecallMethod::kDelta:
    case RecallMethod::kHidr:
    case RecallMethod::kQlin:
      return make_hopfield_memory(memories, settings);
    case RecallMethod::kHamming:
      return make_hamming_memory(memories, settings);
    case RecallMethod::kRbf:
      return make_rbf_memory(memories, choose_radii(memories, settings.radius), probes, settings);
  }
  std::unreachable();
}

neuron::Patterns encode_words(std::span<const Word> words, std::span<const neuron::Input> inputs) {
  neuron::Patterns patterns{words.size(), inputs.size(), {}};
  for (const Word& word : words) {
    for (std::size_t i = 0; i < word.size(); ++i) {
      patterns.levels.push_back(neuron::density_to_level(inputs[i].to_density(word[i])));
    }
  }
  return patterns;
}

bool is_binary(std::span<const Word> words) {
  return std::ranges::all_of(words, [](const Word& word) {
    return std::ranges::all_of(word, [](double value) { return value == 0 || value == 1; });
  });
}

neuron::Network make_word_network(std::size_t bit_count) {
  neuron::Network network;
  network.chip = neuron::ChipKind::kPlus;
  for (std::size_t i = 0; i < bit_count; ++i)
    network.inputs.push_back({"x" + std::to_string(i + 1)});
  return network;
}

}  // namespace pulsesim::learning
