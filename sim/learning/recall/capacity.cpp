#include "sim/learning/recall/capacity.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/learning/rbf/points.h"
#include "sim/learning/recall/recall.h"
#include "sim/support/error.h"
#include "sim/support/parallel.h"
#include "sim/support/plot/plot.h"
#include "sim/support/progress.h"
#include "sim/support/random.h"

namespace pulsesim::learning {
namespace {

/// Draws words until `is_acceptable` takes one.
template <class Draw, class Predicate>
Word draw_acceptable_word(const Draw& draw, const Predicate& is_acceptable,
                          std::string_view failure) {
  constexpr int kMaxAttempts = 10'000;
  for (int attempt = 0; attempt < kMaxAttempts; ++attempt) {
    if (Word word = draw(); is_acceptable(word)) return word;
  }
  throw InputError(std::string(failure));
}

std::vector<Word> draw_memories(std::size_t count, std::size_t bit_count, SplitMix& random) {
  std::vector<Word> memories;
  const auto draw = [&] {
    Word word(bit_count);
    std::ranges::generate(word, [&] { return random.next_below(2); });
    return word;
  };
  const auto is_new = [&](const Word& word) {
    return std::ranges::all_of(memories, [&](const Word& other) {
      return std::fmod(compute_squared_distance(word, other), bit_count) != 0;
    });
  };
  const std::string failure = fmt::format("{} bits are too few for {} memories", bit_count, count);
  while (memories.size() < count) memories.push_back(draw_acceptable_word(draw, is_new, failure));
  return memories;
}

Word draw_probe(std::span<const Word> memories, std::size_t index, std::size_t flip_count,
                SplitMix& random) {
  const auto draw = [&] {
    Word word = memories[index];
    for (std::size_t flipped = 0; flipped < flip_count;) {
      const std::size_t bit = random.next_below(word.size());
      if (word[bit] != memories[index][bit]) continue;
      word[bit] = 1 - word[bit];
      ++flipped;
    }
    return word;
  };
  const auto is_nearest = [&](const Word& word) {
    return std::ranges::count_if(memories, [&](const Word& other) {
             return compute_squared_distance(word, other) <= flip_count;
           }) == 1;
  };
  return draw_acceptable_word(
      draw, is_nearest,
      fmt::format("with {} memories, a probe with {} flipped bits is seldom nearest to its own",
                  memories.size(), flip_count));
}

/// M + 2r, with the least r at which one error is expected among all bits (4.2.40 to 4.2.42).
double correct_for_alignment(double memory_count, std::size_t bit_count) {
  const auto correct_integer = [&](double count) {
    for (int r = 0;; ++r) {
      const double corrected = count + 2 * r;
      double probability = 0;
      double term = std::exp2(1 - corrected);
      for (int i = 0; i <= r; ++i) {
        probability += term;
        term *= (corrected - 1 - i) / (i + 1);
      }
      if (bit_count * corrected * probability >= 1) return corrected;
    }
  };
  const double below = std::floor(memory_count);
  return std::lerp(correct_integer(below), correct_integer(below + 1), memory_count - below);
}

}  // namespace

CapacityPoint measure_recall(std::size_t memory_count, const CapacitySettings& settings,
                             const MemorySettings& memory) {
  if (2 * settings.flip_count > settings.bit_count) {
    throw InputError(fmt::format("{} flipped bits are more than half of {}", settings.flip_count,
                                 settings.bit_count));
  }
  const bool has_flips = settings.flip_count > 0;
  const std::size_t probe_count = has_flips ? settings.probe_count : memory_count;
  SplitMix random(SplitMix(memory.seed)() + memory_count);
  std::size_t recalled_count = 0, failed_count = 0;
  for (std::size_t trial = 0; trial < settings.trial_count; ++trial) {
    const std::vector<Word> memories = draw_memories(memory_count, settings.bit_count, random);
    std::vector<Word> probes;
    probes.reserve(probe_count);
    for (std::size_t k = 0; k < probe_count; ++k) {
      probes.push_back(draw_probe(memories, k % memory_count, settings.flip_count, random));
    }
    const std::unique_ptr<Memory> network = make_memory(memories, probes, memory);
    const std::vector<Recollection> results =
        is_recurrent(memory.method)
            ? recall_recurrently(*network, memories, probes, has_flips ? settings.max_steps : 1)
            : recall_by_selection(*network, {memories}, probes, 1);
    std::size_t count = 0;
    for (std::size_t k = 0; k < probe_count; ++k) {
      if (results[k].memory == k % memory_count && results[k].ending == Ending::kStable) ++count;
    }
    recalled_count += count;
    if (count < probe_count) ++failed_count;
  }
  const auto trial_count = static_cast<double>(settings.trial_count);
  return {memory_count, recalled_count / (trial_count * probe_count), failed_count / trial_count};
}

std::vector<CapacityPoint> sweep_memory_count(std::size_t max_memory_count,
                                              const CapacitySettings& settings,
                                              const MemorySettings& memory) {
  constexpr std::size_t kMaxPointCount = 20;
  std::vector<CapacityPoint> points(std::min(max_memory_count - 1, kMaxPointCount));
  Progress progress("measuring", static_cast<double>(points.size()));
  run_workers(points.size(), 1, [&](WorkQueue& queue) {
    while (const auto k = queue.try_pop()) {
      const std::size_t offset =
          *k * (max_memory_count - 2) / std::max<std::size_t>(points.size() - 1, 1);
      points[*k] = measure_recall(2 + offset, settings, memory);
      progress.advance(1);
    }
  });
  return points;
}

std::optional<double> estimate_capacity(std::span<const CapacityPoint> points) {
  CapacityPoint previous;
  for (const CapacityPoint& point : points) {
    if (point.failure_rate >= 0.5) {
      return std::lerp(
          1.0 * previous.memory_count, 1.0 * point.memory_count,
          (0.5 - previous.failure_rate) / (point.failure_rate - previous.failure_rate));
    }
    previous = point;
  }
  return std::nullopt;
}

std::optional<CapacityBounds> compute_capacity_bounds(std::size_t bit_count,
                                                      const MemorySettings& memory) {
  const bool is_qlin = memory.method == RecallMethod::kQlin;
  if (!is_qlin && memory.method != RecallMethod::kHebbian) return std::nullopt;
  const auto n = static_cast<double>(bit_count);
  // `factor` times sqrt(N - 1) is the typical correlation of two random words.
  const auto compute_bound = [&](double factor) {
    const double c = factor * std::sqrt(n - 1);
    if (is_qlin) return 1 + 2 * n / (c - 1);
    return correct_for_alignment(memory.has_diagonal ? (n - 1 + c) / (c - 1) : 1 + (n - 1) / c,
                                 bit_count);
  };
  return CapacityBounds{compute_bound(1.4), compute_bound(0.8)};
}

std::string plot_capacity(std::span<const CapacityPoint> points,
                          const std::optional<CapacityBounds>& bounds, const std::string& title) {
  plot::Panel panel{title, {"memories"}, {"percent", false, 0, 100}};
  panel.series = {{"probes recalled", plot::Style::kLineAndPoints},
                  {"sets that fail", plot::Style::kLineAndPoints}};
  for (const CapacityPoint& point : points) {
    panel.series[0].points.push_back({1.0 * point.memory_count, 100 * point.recall_rate});
    panel.series[1].points.push_back({1.0 * point.memory_count, 100 * point.failure_rate});
  }
  if (bounds) {
    for (const auto& [name, x] : {std::pair{"lower bound on capacity", bounds->lower},
                                  {"upper bound on capacity", bounds->upper}}) {
      panel.series.push_back({name, plot::Style::kDashed, {{x, 0}, {x, 100}}});
    }
  }
  return plot::render_svg({panel});
}

}  // namespace pulsesim::learning
