#include "sim/learning/recall/recall.h"

#include <algorithm>
#include <functional>
#include <map>

namespace pulsesim::learning {
namespace {

/// Records a response to `state`. Returns the next state, or nothing if the recall has ended.
using RecallStep =
    std::function<std::optional<Word>(const Word& state, const MemoryResponse&, Recollection&)>;

// Every pass starts from reset with the same seed, so a state always gets the same response. Each
// distinct state is therefore simulated once, and a state that repeats is a cycle.
std::vector<Recollection> iterate_memory(Memory& memory, std::span<const Word> probes,
                                         std::size_t max_steps, const RecallStep& apply_step) {
  std::map<Word, MemoryResponse> responses;
  std::vector<Recollection> results(probes.size());
  std::vector<std::vector<const Word*>> histories(probes.size());
  std::vector<Word> new_states;
  const auto intern_state = [&](const Word& state) {
    const auto [entry, is_new] = responses.try_emplace(state);
    if (is_new) new_states.push_back(state);
    return &entry->first;
  };
  for (std::size_t k = 0; k < probes.size(); ++k) histories[k] = {intern_state(probes[k])};

  for (std::size_t step = 0; step < max_steps; ++step) {
    if (!new_states.empty()) {
      std::vector<MemoryResponse> new_responses = memory.respond(new_states);
      for (std::size_t k = 0; k < new_states.size(); ++k)
        responses[new_states[k]] = std::move(new_responses[k]);
      new_states.clear();
    }
    bool is_running = false;
    for (std::size_t k = 0; k < probes.size(); ++k) {
      Recollection& result = results[k];
      if (result.ending != Ending::kStepLimit) continue;
      ++result.step_count;
      const Word& state = *histories[k].back();
      const std::optional<Word> next = apply_step(state, responses[state], result);
      if (!next) continue;
      const Word* const next_state = intern_state(*next);
      if (std::ranges::contains(histories[k], next_state)) {
        result.ending = next_state == &state ? Ending::kStable : Ending::kCycle;
      } else {
        histories[k].push_back(next_state);
        is_running = true;
      }
    }
    if (!is_running) break;
  }
  return results;
}

Word feed_back(const OutputWords& outputs, std::size_t memory, Word state) {
  for (std::size_t k = 0; k < outputs.feedback.size(); ++k) {
    if (const auto element = outputs.feedback[k]) state[*element] = outputs.words[memory][k];
  }
  return state;
}

}  // namespace

std::vector<Word> list_fed_back_words(const OutputWords& outputs, const Word& probe) {
  std::vector<Word> words;
  while (words.size() < outputs.words.size())
    words.push_back(feed_back(outputs, words.size(), probe));
  return words;
}

std::vector<Recollection> recall_recurrently(Memory& memory, std::span<const Word> memories,
                                             std::span<const Word> probes, std::size_t max_steps) {
  std::vector<Recollection> results =
      iterate_memory(memory, probes, max_steps,
                     [](const Word&, const MemoryResponse& response, Recollection& result) {
                       return result.output = response.word;
                     });
  for (Recollection& result : results) {
    const auto match = std::ranges::find(memories, result.output);
    if (match != memories.end()) result.memory = match - memories.begin();
  }
  return results;
}

std::vector<Recollection> recall_by_selection(Memory& memory, const OutputWords& outputs,
                                              std::span<const Word> probes, std::size_t max_steps) {
  const auto apply_step = [&](const Word& state, const MemoryResponse& response,
                              Recollection& result) -> std::optional<Word> {
    result.memory = response.winner;
    if (!response.winner) {
      result.output.reset();
      result.ending = Ending::kUnknown;
      return std::nullopt;
    }
    result.output = outputs.words[*response.winner];
    result.sequence.push_back(*response.winner);
    return feed_back(outputs, *response.winner, state);
  };
  return iterate_memory(memory, probes, max_steps, apply_step);
}

}  // namespace pulsesim::learning
