#include "sim/learning/recall/hamming_memory.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/learning/rbf/comparable_outputs.h"
#include "sim/learning/rbf/selection.h"
#include "sim/learning/recall/correlation.h"
#include "sim/support/error.h"

namespace pulsesim::learning {
namespace {

/// For each word, the bits in which it agrees with the probe.
neuron::Counts count_equal_bits(const std::vector<Signs>& words, const Word& probe) {
  throw_if_interrupted();
  const Signs signs = to_signs(probe);
  neuron::Counts counts;
  for (const Signs& word : words) {
    counts.push_back((std::ssize(word) + compute_dot_product(word, signs)) / 2);
  }
  return counts;
}

class HammingMemory final : public Memory {
 public:
  // One bit must outweigh the counting noise, which grows with the length of the word.
  HammingMemory(std::span<const Word> memories, const MemorySettings& settings)
      : Memory(settings, std::max<std::uint64_t>(4096, 256 * memories.front().size())),
        words_(to_signs(memories)) {
    if (settings.is_exact) return;
    std::vector<std::string> names;
    std::vector<WeightedSum> sums;
    for (const Signs& word : words_) {
      names.push_back("match" + std::to_string(names.size() + 1));
      sums.push_back(make_input_sum(word));
    }
    const std::size_t bit_count = words_.front().size();
    network_ = add_comparable_outputs({make_word_network(bit_count), {}, kWordWindow}, names, sums,
                                      static_cast<double>(bit_count));
  }

  std::vector<MemoryResponse> respond(std::span<const Word> probes) override {
    // An output's density is the fraction of equal bits.
    const auto bit_count = static_cast<double>(words_.front().size());
    const double min_equal_bits =
        bit_count - std::floor(settings_.radius.value_or(bit_count)) - 0.5;
    const double counts_per_bit = settings_.is_exact ? 1 : sample_count_ / bit_count;
    const auto threshold =
        static_cast<std::uint64_t>(std::ceil(std::max(min_equal_bits, 0.0) * counts_per_bit));

    std::vector<neuron::Counts> counts;
    if (!settings_.is_exact) counts = count_output_pulses(probes, sample_count_);
    std::vector<MemoryResponse> responses;
    responses.reserve(probes.size());
    for (std::size_t k = 0; k < probes.size(); ++k) {
      responses.push_back(
          {{},
           selection_.select(settings_.is_exact ? count_equal_bits(words_, probes[k]) : counts[k],
                             threshold)});
    }
    return responses;
  }

 private:
  std::vector<Signs> words_;
  Selection selection_;
};

}  // namespace

std::unique_ptr<Memory> make_hamming_memory(std::span<const Word> memories,
                                            const MemorySettings& settings) {
  return std::make_unique<HammingMemory>(memories, settings);
}

std::optional<std::size_t> count_maxnet_steps(std::span<const Word> memories, const Word& probe) {
  const neuron::Counts counts = count_equal_bits(to_signs(memories), probe);
  if (std::ranges::count(counts, std::ranges::max(counts)) > 1) return std::nullopt;
  std::vector<double> outputs(counts.begin(), counts.end());
  const double inhibition = 1.0 / std::max<std::size_t>(memories.size() - 1, 1);
  for (std::size_t step = 0;; ++step) {
    std::erase_if(outputs, [](double output) { return output <= 0; });
    if (outputs.size() <= 1) return step;
    const double sum = std::accumulate(outputs.begin(), outputs.end(), 0.0);
    for (double& output : outputs) output -= inhibition * (sum - output);
  }
}

std::optional<std::size_t> compute_maxnet_bound(std::size_t bit_count, std::size_t memory_count) {
  const auto n = static_cast<double>(bit_count), m = static_cast<double>(memory_count);
  const double ratio = (2 * n - 3) * (m - 2) / m;
  if (memory_count < 3 || ratio <= 1) return std::nullopt;
  return static_cast<std::size_t>(std::ceil((m - 1) / 2 * std::log(ratio)));
}

}  // namespace pulsesim::learning
