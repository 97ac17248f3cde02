// Applies a memory repeatedly, until each probe has its answer.
#pragma once

#include "sim/learning/recall/memory.h"

namespace pulsesim::learning {

/// Makes a selecting memory a hypothesis evaluator: section 5.3 of the RBF thesis.
struct OutputWords {
  std::vector<Word> words;  ///< one for each memory

  /// For each element of an output word: the element of the probe that it replaces in the next
  /// step, if any. Empty for no feedback.
  std::vector<std::optional<std::size_t>> feedback{};
};

/// `probe` after the feedback of each output word in turn.
[[nodiscard]] std::vector<Word> list_fed_back_words(const OutputWords& outputs, const Word& probe);

enum class Ending { kStable, kCycle, kUnknown, kStepLimit };

struct Recollection {
  std::optional<Word> output;         ///< nothing is "don't know"
  std::optional<std::size_t> memory;  ///< the stored word that was reached or selected last
  std::size_t step_count = 0;         ///< passes, including the one that confirms a stable word
  Ending ending = Ending::kStepLimit;
  std::vector<std::size_t> sequence{};  ///< the memory selected in each step
};

/// Feeds each output word back, until it repeats. `memories` are the stored words.
[[nodiscard]] std::vector<Recollection> recall_recurrently(Memory& memory,
                                                           std::span<const Word> memories,
                                                           std::span<const Word> probes,
                                                           std::size_t max_steps);

/// Answers with the output word of the selected memory. With feedback, it continues until the probe
/// repeats or is unknown.
[[nodiscard]] std::vector<Recollection> recall_by_selection(Memory& memory,
                                                            const OutputWords& outputs,
                                                            std::span<const Word> probes,
                                                            std::size_t max_steps);

}  // namespace pulsesim::learning
