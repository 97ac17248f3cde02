// For each output of a plan, the sets of stages that could serve it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "sim/sequence/taps/shift_register.h"
#include "sim/support/error.h"

namespace pulsesim::taps {

constexpr std::size_t kMaxOutputs = 4096;

/// Output k, from 0, has the target delay -k * floor(period / output_count).
struct PlanConstraints {
  std::size_t output_count = 1;
  std::uint64_t tolerance = 0;  ///< the largest difference between a delay and its target
  int min_tap_count = 2;        ///< the stages in one XOR
  int max_tap_count = 5;
};

struct TapOff {
  Stages stages = 0;
  std::uint64_t delay = 0;
  std::int64_t error = 0;  ///< the delay minus its target, modulo the period
};

/// The greatest tolerance at which no two outputs can share a delay.
[[nodiscard]] std::uint64_t compute_max_tolerance(const ShiftRegister& shift_register,
                                                  std::size_t output_count);

/// The sets of an allowed size.
[[nodiscard]] std::uint64_t count_patterns(int bits, const PlanConstraints& limits);

/// Those that hold stage 1. The others are these shifted along the register.
[[nodiscard]] std::uint64_t count_essential_patterns(int bits, const PlanConstraints& limits);

/// Two ways to enumerate every tap-off within the limits, with the index of its output. One takes
/// the logarithm of each essential pattern; the other steps through each allowed delay.
using TapOffVisitor = std::function<void(std::size_t output, const TapOff&)>;
void visit_by_pattern(const ShiftRegister&, const PlanConstraints&, const TapOffVisitor& visit);
void visit_by_delay(const ShiftRegister&, const PlanConstraints&, const TapOffVisitor& visit);

using Buckets = std::vector<std::vector<TapOff>>;

/// No plan meets the constraints. Each field that is set is a change that would allow one: the
/// tolerance alone, or the two tap counts together.
struct InfeasiblePlanError : InputError {
  using InputError::InputError;

  std::optional<std::int64_t> tolerance;
  std::optional<int> min_tap_count;
  std::optional<int> max_tap_count;
};

/// The cheapest tap-offs of each output, the best first. Throws InfeasiblePlanError if an output
/// has none.
[[nodiscard]] Buckets fill_buckets(const ShiftRegister& shift_register,
                                   const PlanConstraints& limits);

}  // namespace pulsesim::taps
