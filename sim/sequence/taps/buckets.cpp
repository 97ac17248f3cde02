#include "sim/sequence/taps/buckets.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "sim/sequence/taps/delay_finder.h"
#include "sim/sequence/taps/plan.h"
#include "sim/support/error.h"
#include "sim/support/progress.h"
#include "sim/support/text.h"

namespace pulsesim::taps {
namespace {

constexpr std::size_t kBucketSize = 512;

// In the units of DelayFinder::estimate_work(): about a minute, and about a second.
constexpr double kMaxWork = 3e10;
constexpr double kMaxWorkForAdvice = 5e8;
constexpr double kVisitWork = 15;

std::uint64_t count_combinations(int from, int minimum, int maximum) {
  std::uint64_t total = 0;
  std::uint64_t choices = 1;
  for (int k = 0; k <= std::min(maximum, from); ++k) {
    if (k >= minimum) total += choices;
    choices = choices * (from - k) / (k + 1);
  }
  return total;
}

/// Uses the cheaper enumeration. Returns false, with no visit, if that exceeds `max_work`.
bool visit_tap_offs(const ShiftRegister& shift_register, const PlanConstraints& limits,
                    double max_work, const TapOffVisitor& visit) {
  const int bits = shift_register.get_stage_count();
  const double delays = static_cast<double>(limits.output_count) * (2 * limits.tolerance + 1);
  const double visits = delays * count_patterns(bits, limits) / shift_register.get_period();
  const double by_pattern =
      DelayFinder::estimate_work(shift_register, count_essential_patterns(bits, limits));
  if (std::min(delays, by_pattern) + kVisitWork * visits > max_work) return false;
  (delays < by_pattern ? visit_by_delay : visit_by_pattern)(shift_register, limits, visit);
  return true;
}

/// Each output's least `measure`, or nothing if an output has no tap-off or it takes too long.
template <class Measure>
std::optional<std::vector<TapOff>> find_best_tap_offs(const ShiftRegister& shift_register,
                                                      const PlanConstraints& limits,
                                                      Measure measure) {
  std::vector<TapOff> best(limits.output_count);
  visit_tap_offs(shift_register, limits, kMaxWorkForAdvice, [&](std::size_t k, const TapOff& t) {
    if (best[k].stages == 0 || measure(t) < measure(best[k])) best[k] = t;
  });
  const auto missing = [](const TapOff& t) { return t.stages == 0; };
  return std::any_of(best.begin(), best.end(), missing) ? std::nullopt : std::optional(best);
}

InfeasiblePlanError make_infeasible_plan_error(const ShiftRegister& shift_register,
                                               const PlanConstraints& limits,
                                               std::size_t output_index) {
  InfeasiblePlanError error(fmt::format(
      "no XOR of {} to {} stages comes within {} clocks of the delay that output {} needs",
      limits.min_tap_count, limits.max_tap_count, format_grouped(limits.tolerance),
      output_index + 1));
  const auto distance = [](const TapOff& t) { return std::abs(t.error); };
  PlanConstraints wide = limits;
  wide.tolerance = compute_max_tolerance(shift_register, limits.output_count);
  if (const auto nearest = find_best_tap_offs(shift_register, wide, distance)) {
    std::int64_t needed = 0;
    for (const TapOff& t : *nearest) needed = std::max(needed, distance(t));
    error.tolerance = needed;
  }
  const auto excess = [&](const TapOff& t) {
    const int taps = count_stages(t.stages);
    return std::max({0, limits.min_tap_count - taps, taps - limits.max_tap_count});
  };
  const PlanConstraints any_size{limits.output_count, limits.tolerance, 1,
                                 shift_register.get_stage_count()};
  if (const auto fitting = find_best_tap_offs(shift_register, any_size, excess)) {
    int minimum = limits.min_tap_count;
    int maximum = limits.max_tap_count;
    for (const TapOff& t : *fitting) {
      minimum = std::min(minimum, count_stages(t.stages));
      maximum = std::max(maximum, count_stages(t.stages));
    }
    if (minimum < limits.min_tap_count) error.min_tap_count = minimum;
    if (maximum > limits.max_tap_count) error.max_tap_count = maximum;
  }
  return error;
}

}  // namespace

std::uint64_t compute_max_tolerance(const ShiftRegister& shift_register, std::size_t output_count) {
  return (shift_register.get_period() / output_count - 1) / 2;
}

std::uint64_t count_patterns(int bits, const PlanConstraints& limits) {
  return count_combinations(bits, limits.min_tap_count, limits.max_tap_count);
}

std::uint64_t count_essential_patterns(int bits, const PlanConstraints& limits) {
  return count_combinations(bits - 1, limits.min_tap_count - 1, limits.max_tap_count - 1);
}

void visit_by_pattern(const ShiftRegister& shift_register, const PlanConstraints& limits,
                      const TapOffVisitor& visit) {
  const int bits = shift_register.get_stage_count();
  const std::uint64_t period = shift_register.get_period();
  const std::uint64_t spacing = period / limits.output_count;
  const std::uint64_t essential = count_essential_patterns(bits, limits);
  const DelayFinder finder(shift_register, essential);
  Progress progress("finding delays", static_cast<double>(essential));
  const auto visit_shifted_patterns = [&](Stages others) {
    const Stages first = others << 1 | 1;
    const std::uint64_t first_delay = finder.find_delay(first);
    for (int shift = 0; shift <= bits - get_last_stage(first); ++shift) {
      const std::uint64_t delay = (first_delay + shift) % period;
      const std::uint64_t advance = period - delay;
      const std::uint64_t nearest = (advance + spacing / 2) / spacing;
      const bool wraps = nearest >= limits.output_count;
      const auto error = static_cast<std::int64_t>(wraps ? delay : nearest * spacing - advance);
      if (static_cast<std::uint64_t>(std::abs(error)) > limits.tolerance) continue;
      visit(wraps ? 0 : nearest, {first << shift, delay, error});
    }
    progress.advance(1);
  };
  for (int taps = limits.min_tap_count; taps <= std::min(limits.max_tap_count, bits); ++taps) {
    for_each_combination(bits - 1, taps - 1, visit_shifted_patterns);
  }
}

void visit_by_delay(const ShiftRegister& shift_register, const PlanConstraints& limits,
                    const TapOffVisitor& visit) {
  constexpr std::int64_t kChunkSize = 1 << 20;
  const std::uint64_t period = shift_register.get_period();
  const auto tolerance = static_cast<std::int64_t>(limits.tolerance);
  Progress progress("finding delays",
                    static_cast<double>(limits.output_count) * (2 * tolerance + 1));
  for (std::size_t k = 0; k < limits.output_count; ++k) {
    const std::uint64_t target_delay = 2 * period - k * (period / limits.output_count);
    Stages stages = shift_register.compute_stages(target_delay - tolerance);
    for (std::int64_t error = -tolerance; error <= tolerance;) {
      const std::int64_t end = std::min(error + kChunkSize, tolerance + 1);
      progress.advance(static_cast<double>(end - error));
      for (; error < end; ++error, stages = shift_register.delay_by_one(stages)) {
        const int taps = count_stages(stages);
        if (taps < limits.min_tap_count || taps > limits.max_tap_count) continue;
        visit(k, {stages, (target_delay + error) % period, error});
      }
    }
  }
}

Buckets fill_buckets(const ShiftRegister& shift_register, const PlanConstraints& limits) {
  // A tap also adds to a stage's load, by about what it does when each XOR has three.
  const std::int64_t tap_cost =
      compute_marginal_cost(3 * limits.output_count / shift_register.get_stage_count());
  const auto rank = [&](const TapOff& t) {
    return std::pair(compute_local_cost(t) + tap_cost * count_stages(t.stages), t.stages);
  };
  const auto better = [&](const TapOff& a, const TapOff& b) { return rank(a) < rank(b); };

  Buckets buckets(limits.output_count);  // heaps, with the worst on top
  const auto keep = [&](std::size_t k, const TapOff& t) {
    std::vector<TapOff>& bucket = buckets[k];
    if (bucket.size() == kBucketSize) {
      if (!better(t, bucket.front())) return;
      std::ranges::pop_heap(bucket, better);
      bucket.pop_back();
    }
    bucket.push_back(t);
    std::ranges::push_heap(bucket, better);
  };
  if (!visit_tap_offs(shift_register, limits, kMaxWork, keep)) {
    throw InputError(
        "there are too many tap-offs to search: lower the maximum tap count or the tolerance");
  }
  for (std::size_t k = 0; k < buckets.size(); ++k) {
    std::sort_heap(buckets[k].begin(), buckets[k].end(), better);
    if (!buckets[k].empty()) continue;
    throw make_infeasible_plan_error(shift_register, limits, k);
  }
  return buckets;
}

}  // namespace pulsesim::taps
