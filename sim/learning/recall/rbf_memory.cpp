#include "sim/learning/recall/rbf_memory.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "sim/learning/cluster/self_organization.h"
#include "sim/learning/rbf/radial_node.h"
#include "sim/learning/rbf/selection.h"
#include "sim/support/error.h"

namespace pulsesim::learning {
namespace {

/// The u = squared distance / width at a memory's radius.
constexpr double kEdgeU = 2;

/// Inputs with one common span that covers `memories`, and `probes` as far as `margin` beyond them.
/// A probe further out saturates, and is still outside every radius.
std::vector<neuron::Input> make_covering_inputs(std::span<const Word> memories,
                                                std::span<const Word> probes, double margin) {
  std::vector<neuron::Input> inputs = make_word_network(memories.front().size()).inputs;
  double span = 0;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const auto get_value = [i](const Word& word) { return word[i]; };
    const double low = (*std::ranges::min_element(memories, {}, get_value))[i];
    const double high = (*std::ranges::max_element(memories, {}, get_value))[i];
    inputs[i].low = low;
    inputs[i].high = high;
    for (const Word& probe : probes) {
      inputs[i].low = std::clamp(probe[i], low - margin, inputs[i].low);
      inputs[i].high = std::clamp(probe[i], inputs[i].high, high + margin);
    }
    span = std::max(span, inputs[i].high - inputs[i].low);
  }
  for (neuron::Input& input : inputs) input.high = input.low + (span > 0 ? span : 1);
  return inputs;
}

class RbfMemory final : public Memory {
 public:
  RbfMemory(std::span<const Word> memories, std::span<const double> radii,
            std::span<const Word> probes, const MemorySettings& settings)
      : Memory(settings, 16'384),
        words_(memories.begin(), memories.end()),
        radii_(radii.begin(), radii.end()) {
    if (settings.is_exact) return;
    check_input_count("an RBF memory", words_.front().size(), kMaxRadialInputs);
    const auto inputs = make_covering_inputs(memories, probes, 1.5 * std::ranges::max(radii));
    const double span = inputs.front().high - inputs.front().low;
    std::vector<RadialNode> nodes(memories.size());
    for (std::size_t m = 0; m < nodes.size(); ++m) {
      for (std::size_t i = 0; i < inputs.size(); ++i) {
        nodes[m].center.push_back(inputs[i].to_density(memories[m][i]));
      }
      nodes[m].widths.assign(inputs.size(), std::pow(radii[m] / span, 2) / kEdgeU);
    }
    network_ = make_radial_network(inputs, nodes, neuron::Activation::kMaxWindow);
  }

  std::vector<MemoryResponse> respond(std::span<const Word> probes) override {
    std::vector<MemoryResponse> responses;
    if (settings_.is_exact) {
      for (const Word& probe : probes) responses.push_back({{}, find_exact_winner(probe)});
      return responses;
    }
    const auto threshold = static_cast<std::uint64_t>(std::ceil(std::exp(-kEdgeU) * sample_count_));
    for (const neuron::Counts& counts : count_output_pulses(probes, sample_count_)) {
      responses.push_back({{}, selection_.select(counts, threshold)});
    }
    return responses;
  }

 private:
  [[nodiscard]] std::optional<std::size_t> find_exact_winner(const Word& probe) const {
    throw_if_interrupted();
    std::vector<double> ratios;
    ratios.reserve(words_.size());
    for (std::size_t m = 0; m < words_.size(); ++m) {
      ratios.push_back(std::sqrt(compute_squared_distance(probe, words_[m])) / radii_[m]);
    }
    const auto best = std::ranges::min_element(ratios);
    return *best <= 1 ? std::optional<std::size_t>(best - ratios.begin()) : std::nullopt;
  }

  std::vector<Word> words_;
  std::vector<double> radii_;
  Selection selection_;
};

}  // namespace

std::vector<double> choose_radii(std::span<const Word> memories, std::optional<double> radius) {
  const bool counts_bits = is_binary(memories);
  std::vector<double> radii;
  for (const Word& memory : memories) {
    throw_if_interrupted();
    double nearest = std::numeric_limits<double>::infinity();  // squared
    for (const Word& other : memories) {
      const double distance = compute_squared_distance(memory, other);
      if (distance > 0) nearest = std::min(nearest, distance);
    }
    if (std::isinf(nearest) && !radius) {
      throw InputError("all memories are equal, so their spacing gives no radius; specify one");
    }
    if (!counts_bits && radius == 0)
      throw InputError("the radius of analogue memories must be above 0");
    // A squared distance between binary words is a number of bits. The edge is between two numbers.
    radii.push_back(counts_bits ? std::sqrt(std::floor(radius.value_or((nearest - 1) / 2)) + 0.5)
                                : radius.value_or(std::sqrt(nearest) / 2));
  }
  return radii;
}

Exemplars learn_exemplars(std::span<const Word> examples, std::size_t count, std::uint64_t seed) {
  const std::vector<neuron::Input> inputs = make_covering_inputs(examples, {}, 0);
  const Clusters clusters =
      train_sorbfn(encode_words(examples, inputs), {.grid = {1, count}, .seed = seed});
  Exemplars exemplars;
  for (std::size_t node = 0; node < count; ++node) {
    Word& word = exemplars.words.emplace_back();
    for (std::size_t i = 0; i < inputs.size(); ++i)
      word.push_back(inputs[i].to_value(clusters.centers[node][i]));
    exemplars.radii.push_back(std::sqrt(kEdgeU * clusters.widths[node]) *
                              (inputs.front().high - inputs.front().low));
  }
  return exemplars;
}

std::unique_ptr<Memory> make_rbf_memory(std::span<const Word> memories,
                                        std::span<const double> radii, std::span<const Word> probes,
                                        const MemorySettings& settings) {
  return std::make_unique<RbfMemory>(memories, radii, probes, settings);
}

}  // namespace pulsesim::learning
