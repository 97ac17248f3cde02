// A set of tap-offs, evenly spaced over the period, and its cost.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <vector>

#include "sim/sequence/taps/buckets.h"

namespace pulsesim::taps {

// Equation 5.9 of Glover (1995) sums the square of each XOR's taps, the cube of each stage's load
// and a thousandth of each delay's error. Integer thousandths keep it exact.
constexpr std::int64_t kCostUnit = 1000;

/// The part of the cost that does not depend on the other outputs.
[[nodiscard]] inline std::int64_t compute_local_cost(const TapOff& tap_off) {
  const std::int64_t taps = count_stages(tap_off.stages);
  return kCostUnit * taps * taps + std::abs(tap_off.error);
}

[[nodiscard]] inline std::int64_t compute_marginal_cost(std::int64_t load) {
  return kCostUnit * (3 * load * (load + 1) + 1);
}

[[nodiscard]] double compute_plan_cost(const std::vector<TapOff>& outputs);

/// How many of the outputs each stage feeds.
[[nodiscard]] std::vector<int> compute_stage_loads(int bits, const std::vector<TapOff>& outputs);

enum class Method { kAnnealInTurn, kAnnealTogether, kGenetic };

struct SearchSettings {
  Method method = Method::kAnnealInTurn;
  double effort = 1;  ///< scales the number of plans that are tried
  std::uint64_t seed = 0;
};

struct Plan {
  PlanConstraints limits;  ///< as used: no wider than the register allows
  std::vector<TapOff> outputs;
};

/// Throws InputError if no plan meets the limits.
[[nodiscard]] Plan plan_tap_offs(const ShiftRegister& shift_register, PlanConstraints limits,
                                 const SearchSettings& search);

}  // namespace pulsesim::taps
