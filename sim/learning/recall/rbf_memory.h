// The RBF memory: sections 4.4 and 6.4 of the RBF thesis. Each exemplar has a distance chip of
// width radius^2 / 2, and the selection block answers "don't know" below an output of exp(-2).
#pragma once

#include "sim/learning/recall/memory.h"

namespace pulsesim::learning {

/// A Euclidean radius for each memory. `radius` is as MemorySettings::radius. Without it, each
/// memory reaches half way to its nearest neighbour.
[[nodiscard]] std::vector<double> choose_radii(std::span<const Word> memories,
                                               std::optional<double> radius);

struct Exemplars {
  std::vector<Word> words;
  std::vector<double> radii;
};

/// Finds `count` exemplars and their radii in noisy `examples`, with a SORBFN on the RTL.
[[nodiscard]] Exemplars learn_exemplars(std::span<const Word> examples, std::size_t count,
                                        std::uint64_t seed);

/// A radius is at least 4.5% of the inputs' range, which is the chip's smallest width.
[[nodiscard]] std::unique_ptr<Memory> make_rbf_memory(std::span<const Word> memories,
                                                      std::span<const double> radii,
                                                      std::span<const Word> probes,
                                                      const MemorySettings& settings);

}  // namespace pulsesim::learning
