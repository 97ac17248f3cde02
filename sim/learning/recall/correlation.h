// The correlation of a binary probe with a stored word, with bits taken as -1 and +1.
#pragma once

#include <numeric>

#include "sim/learning/recall/memory.h"
#include "sim/learning/wide/chip_scaling.h"

namespace pulsesim::learning {

/// The window of every chip in a binary memory. Their tables are linear, so the count averages the
/// windows, and a short one only shortens the warm-up.
constexpr int kWordWindow = 256;

using Signs = std::vector<int>;

[[nodiscard]] inline Signs to_signs(const Word& word) {
  Signs signs;
  for (const double bit : word) signs.push_back(bit == 0 ? -1 : 1);
  return signs;
}

[[nodiscard]] inline std::vector<Signs> to_signs(std::span<const Word> words) {
  std::vector<Signs> rows;
  for (const Word& word : words) rows.push_back(to_signs(word));
  return rows;
}

[[nodiscard]] inline int compute_dot_product(const Signs& a, const Signs& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0);
}

/// The dot product of `weights` with a network's inputs.
[[nodiscard]] inline WeightedSum make_input_sum(const Signs& weights) {
  WeightedSum sum;
  for (std::size_t i = 0; i < weights.size(); ++i) sum.terms.emplace_back(i, weights[i]);
  return sum;
}

}  // namespace pulsesim::learning
