#include "sim/sequence/taps/search.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "sim/support/progress.h"
#include "sim/support/random.h"

namespace pulsesim::taps {
namespace {

constexpr int kRoundCount = 200;  // temperatures, or groups of generations

/// One tap-off from each bucket, with an incrementally updated cost.
class Assignment {
 public:
  /// The first of each bucket.
  explicit Assignment(const Buckets& buckets) {
    for (const std::vector<TapOff>& bucket : buckets) {
      tap_offs_.push_back(&bucket.front());
      add(bucket.front());
    }
  }

  std::int64_t get_cost() const { return cost_; }
  const TapOff* operator[](std::size_t output) const { return tap_offs_[output]; }
  int get_max_load() const { return *std::ranges::max_element(loads_); }

  /// Returns the tap-off that it replaces.
  const TapOff* replace_tap_off(std::size_t output, const TapOff* tap_off) {
    const TapOff* const old = tap_offs_[output];
    cost_ -= compute_local_cost(*old);
    for (Stages rest = old->stages; rest != 0; rest &= rest - 1) {
      cost_ -= compute_marginal_cost(--loads_[std::countr_zero(rest)]);
    }
    add(*tap_off);
    tap_offs_[output] = tap_off;
    return old;
  }

 private:
  void add(const TapOff& tap_off) {
    cost_ += compute_local_cost(tap_off);
    for (Stages rest = tap_off.stages; rest != 0; rest &= rest - 1) {
      cost_ += compute_marginal_cost(loads_[std::countr_zero(rest)]++);
    }
  }

  std::vector<const TapOff*> tap_offs_;
  std::array<int, kMaxBits> loads_{};
  std::int64_t cost_ = 0;
};

class Searcher {
 public:
  Searcher(const Buckets& buckets, const SearchSettings& search)
      : buckets_(buckets), random_(search.seed), best_(buckets) {
    double candidates = 0;
    for (const auto& bucket : buckets) candidates += static_cast<double>(bucket.size());
    move_count_ = static_cast<std::size_t>(search.effort * std::min(4 * candidates, 1e5)) + 1;
  }

  const Assignment& get_best() const { return best_; }

  /// Scheme 1 changes one output at a time, in turn. Scheme 2 changes any number at once, and more
  /// of them at a higher temperature.
  void anneal(bool is_multi_move) {
    Assignment current = best_;
    const double max_temperature =
        static_cast<double>(compute_marginal_cost(current.get_max_load())) / 4;
    const double min_temperature = kCostUnit / 5.0;
    std::vector<std::pair<std::size_t, const TapOff*>> replaced;
    std::size_t output_index = 0;
    for (int round = 1; round <= kRoundCount; ++round, progress_.advance(1)) {
      const double remaining_fraction = 1 - static_cast<double>(round) / kRoundCount;
      const double temperature =
          min_temperature * std::pow(max_temperature / min_temperature, remaining_fraction);
      for (std::size_t t = 0; t < move_count_; ++t) {
        const std::int64_t before = current.get_cost();
        do {
          output_index = is_multi_move                         ? draw_index(buckets_.size())
                         : output_index + 1 == buckets_.size() ? 0
                                                               : output_index + 1;
          replaced.emplace_back(output_index,
                                current.replace_tap_off(output_index, draw_tap_off(output_index)));
        } while (is_multi_move && random_.next_uniform() < 0.75 * remaining_fraction);
        const bool keep =
            accepts_move(static_cast<double>(current.get_cost() - before) / temperature);
        for (; !replaced.empty(); replaced.pop_back()) {
          if (!keep) current.replace_tap_off(replaced.back().first, replaced.back().second);
        }
        if (current.get_cost() < best_.get_cost()) best_ = current;
      }
    }
  }

  /// Each child takes every output from one of two parents, and then mutates one on average. The
  /// fittest children are the next parents.
  void evolve() {
    constexpr std::size_t kParentCount = 10;
    constexpr std::size_t kChildCount = 50;
    const std::size_t outputs = buckets_.size();
    std::vector<Assignment> parents(kParentCount, best_);
    std::vector<Assignment> children(kChildCount, best_);
    const std::size_t generation_count = move_count_ / kChildCount / (4 + outputs / 16) + 1;
    for (int round = 0; round < kRoundCount; ++round, progress_.advance(1)) {
      for (std::size_t g = 0; g < generation_count; ++g) {
        for (Assignment& child : children) {
          child = parents[draw_index(kParentCount)];
          const Assignment& mate = parents[draw_index(kParentCount)];
          for (std::size_t k = 0; k < outputs; ++k) {
            if (child[k] != mate[k] && draw_index(2) == 0) child.replace_tap_off(k, mate[k]);
          }
          while (draw_index(2) == 0) {
            const std::size_t k = draw_index(outputs);
            child.replace_tap_off(k, draw_tap_off(k));
          }
        }
        std::ranges::stable_sort(children, [](const Assignment& a, const Assignment& b) {
          return a.get_cost() < b.get_cost();
        });
        std::copy_n(children.begin(), kParentCount, parents.begin());
        if (parents[0].get_cost() < best_.get_cost()) best_ = parents[0];
      }
    }
  }

 private:
  std::size_t draw_index(std::size_t bound) { return (random_() >> 32) * bound >> 32; }

  /// The better ones, at the front of the bucket, are the likelier.
  const TapOff* draw_tap_off(std::size_t output) {
    const double u = random_.next_uniform();
    const std::vector<TapOff>& bucket = buckets_[output];
    return &bucket[static_cast<std::size_t>(u * u * static_cast<double>(bucket.size()))];
  }

  /// The Metropolis criterion, for a rise in cost over the temperature.
  bool accepts_move(double rise) {
    return rise <= 0 || (rise < 20 && random_.next_uniform() < std::exp(-rise));
  }

  const Buckets& buckets_;
  SplitMix random_;
  Assignment best_;
  std::size_t move_count_ = 0;  // in a round
  Progress progress_{"searching", kRoundCount};
};

}  // namespace

std::vector<TapOff> select_tap_offs(const Buckets& buckets, const SearchSettings& search) {
  Searcher searcher(buckets, search);
  if (search.method == Method::kGenetic) {
    searcher.evolve();
  } else {
    searcher.anneal(search.method == Method::kAnnealTogether);
  }
  std::vector<TapOff> outputs(buckets.size());
  for (std::size_t k = 0; k < outputs.size(); ++k) outputs[k] = *searcher.get_best()[k];
  return outputs;
}

}  // namespace pulsesim::taps
