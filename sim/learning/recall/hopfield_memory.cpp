#include "sim/learning/recall/hopfield_memory.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "sim/learning/recall/correlation.h"
#include "sim/learning/wide/network_builder.h"
#include "sim/support/error.h"

namespace pulsesim::learning {
namespace {

/// Adds the outer product's row for `unit`.
void reinforce_unit(std::vector<int>& row, std::size_t unit, const Signs& word, bool has_diagonal) {
  for (std::size_t source = 0; source < word.size(); ++source) {
    if (source != unit || has_diagonal) row[source] += word[unit] * word[source];
  }
}

/// The threshold midway between the largest negative sum that a row can give and the next sum.
/// Flipping a bit changes the sum by twice its weight.
double compute_threshold(const std::vector<int>& row) {
  const int divisor = std::accumulate(row.begin(), row.end(), 0, std::gcd<int, int>);
  if (divisor == 0) return -1;
  return std::accumulate(row.begin(), row.end(), 0) / divisor % 2 == 0 ? -divisor : 0;
}

class HopfieldMemory final : public Memory {
 public:
  HopfieldMemory(std::span<const Word> memories, const MemorySettings& settings)
      : Memory(settings, 4096) {
    const std::size_t bit_count = memories.front().size();
    if (settings.method == RecallMethod::kQlin) {
      filters_ = to_signs(memories);
      weights_.resize(bit_count);
      for (const Signs& word : filters_) {
        for (std::size_t unit = 0; unit < bit_count; ++unit) weights_[unit].push_back(word[unit]);
      }
    } else {
      weights_ = compute_hopfield_weights(memories, settings.method, settings.has_diagonal);
    }
    if (!settings.is_exact) build_network();
  }

  std::vector<MemoryResponse> respond(std::span<const Word> probes) override {
    std::vector<MemoryResponse> responses;
    if (settings_.is_exact) {
      for (const Word& probe : probes) responses.push_back({compute_exact_word(probe)});
      return responses;
    }

    // Noise does little harm while a word is still changing, but one wrong bit at a fixed point
    // loses the memory. So a word that may be stable is counted again, for longer.
    constexpr std::uint64_t kRecountFactor = 32;
    std::vector<std::size_t> doubtful_indices;
    std::vector<Word> doubtful_probes;
    for (const std::vector<double>& sums : measure_sums(probes, sample_count_)) {
      if (const Word& probe = probes[responses.size()]; is_stability_doubtful(probe, sums)) {
        doubtful_indices.push_back(responses.size());
        doubtful_probes.push_back(probe);
      }
      responses.push_back({apply_threshold(sums)});
    }
    if (doubtful_probes.empty()) return responses;
    const auto sums = measure_sums(doubtful_probes, kRecountFactor * sample_count_);
    for (std::size_t k = 0; k < sums.size(); ++k)
      responses[doubtful_indices[k]] = {apply_threshold(sums[k])};
    return responses;
  }

 private:
  /// For each probe and unit: the sum minus its threshold, as the chips count it.
  [[nodiscard]] std::vector<std::vector<double>> measure_sums(std::span<const Word> probes,
                                                              std::uint64_t sample_count) {
    std::vector<std::vector<double>> rows;
    for (const neuron::Counts& counts : count_output_pulses(probes, sample_count)) {
      std::vector<double>& sums = rows.emplace_back();
      for (std::size_t unit = 0; unit < counts.size(); ++unit) {
        sums.push_back(units_[unit].scale * (2.0 * counts[unit] / sample_count - 1) +
                       units_[unit].offset);
      }
    }
    return rows;
  }

  [[nodiscard]] static Word apply_threshold(const std::vector<double>& sums) {
    Word word;
    for (const double sum : sums) word.push_back(sum >= 0 ? 1 : 0);
    return word;
  }

  /// Whether some unit is within the noise of its threshold, and no other changes.
  [[nodiscard]] bool is_stability_doubtful(const Word& probe,
                                           const std::vector<double>& sums) const {
    bool has_marginal_unit = false;
    for (std::size_t unit = 0; unit < sums.size(); ++unit) {
      // A unit's range is a few standard deviations of one window's noise.
      const double margin = units_[unit].scale * std::sqrt(1.0 * kWordWindow / sample_count_);
      if (std::abs(sums[unit]) < margin) {
        has_marginal_unit = true;
      } else if ((sums[unit] >= 0) != (probe[unit] != 0)) {
        return false;
      }
    }
    return has_marginal_unit;
  }

  [[nodiscard]] Word compute_exact_word(const Word& probe) const {
    throw_if_interrupted();
    const Signs signs = to_signs(probe);
    std::vector<int> matches;
    matches.reserve(filters_.size());
    for (const Signs& word : filters_)
      matches.push_back(std::max(compute_dot_product(word, signs), 0));
    Word word;
    for (const std::vector<int>& row : weights_) {
      word.push_back(compute_dot_product(row, filters_.empty() ? signs : matches) >= 0 ? 1 : 0);
    }
    return word;
  }

  // A unit is linear near its threshold, and the counter makes the decision. A step in the table
  // would decide on the noise of a single window.
  void build_network() {
    NetworkBuilder builder(make_word_network(weights_.size()), {}, kWordWindow);
    const ActivationFunction rectify{[](double z) { return std::max(z, 0.0); }, 0};
    std::vector<ScaledSource> matches;
    matches.reserve(filters_.size());
    for (const Signs& word : filters_) {
      matches.push_back(builder.add_neuron("match" + std::to_string(matches.size() + 1),
                                           make_input_sum(word), rectify));
    }
    for (const std::vector<int>& row : weights_) {
      WeightedSum sum = make_input_sum(row);
      // Every correlation has the parity of the word length.
      sum.bias = filters_.empty() ? -compute_threshold(row) : weights_.size() % 2 == 0 ? 1 : 0.5;
      for (std::size_t m = 0; m < matches.size(); ++m) {
        sum.terms[m] = {matches[m].source, row[m] * matches[m].scale};
        sum.bias += row[m] * matches[m].offset;
      }
      // About six standard deviations of one window's noise.
      const double limit = std::max(find_max_weight(sum), 1.0) *
                           std::max(1.0, 6 * std::sqrt(1.0 * row.size() / kWordWindow));
      const ActivationFunction saturate{[limit](double z) { return std::clamp(z, -limit, limit); }};
      units_.push_back(
          builder.add_neuron("unit" + std::to_string(units_.size() + 1), sum, saturate));
      builder.add_output(units_.back().source);
    }
    network_ = std::move(builder).finish();
  }

  std::vector<Signs> filters_;  // the memories of kQlin, whose units read the rectified matches
  WeightMatrix weights_;
  std::vector<ScaledSource> units_;
};

}  // namespace

WeightMatrix compute_hopfield_weights(std::span<const Word> memories, RecallMethod method,
                                      bool has_diagonal) {
  constexpr int kMaxPasses = 50;
  const std::vector<Signs> words = to_signs(memories);
  const std::size_t bit_count = words.front().size();
  WeightMatrix weights(bit_count, std::vector<int>(bit_count));
  for (std::size_t unit = 0; unit < bit_count; ++unit) {
    throw_if_interrupted();
    std::vector<int>& row = weights[unit];
    if (method != RecallMethod::kDelta) {
      for (const Signs& word : words) reinforce_unit(row, unit, word, has_diagonal);
    }
    bool has_error = method != RecallMethod::kHebbian;
    for (int pass = 0; pass < kMaxPasses && std::exchange(has_error, false); ++pass) {
      for (const Signs& word : words) {
        if ((compute_dot_product(row, word) >= 0) == (word[unit] > 0)) continue;
        reinforce_unit(row, unit, word, has_diagonal);
        has_error = true;
      }
    }
  }
  return weights;
}

std::unique_ptr<Memory> make_hopfield_memory(std::span<const Word> memories,
                                             const MemorySettings& settings) {
  return std::make_unique<HopfieldMemory>(memories, settings);
}

}  // namespace pulsesim::learning
