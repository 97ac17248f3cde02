#include "sim/sequence/taps/plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "sim/sequence/taps/search.h"
#include "sim/support/error.h"

namespace pulsesim::taps {

double compute_plan_cost(const std::vector<TapOff>& outputs) {
  std::int64_t cost = 0;
  for (const TapOff& output : outputs) cost += compute_local_cost(output);
  for (const std::int64_t load : compute_stage_loads(kMaxBits, outputs)) {
    cost += kCostUnit * load * load * load;
  }
  return static_cast<double>(cost) / kCostUnit;
}

std::vector<int> compute_stage_loads(int bits, const std::vector<TapOff>& outputs) {
  std::vector<int> loads(bits);
  for (const TapOff& output : outputs) {
    for (Stages rest = output.stages; rest != 0; rest &= rest - 1) ++loads[std::countr_zero(rest)];
  }
  return loads;
}

Plan plan_tap_offs(const ShiftRegister& shift_register, PlanConstraints limits,
                   const SearchSettings& search) {
  if (limits.output_count > shift_register.get_period()) {
    throw InputError(fmt::format("{} stages give only {} delays, for {} outputs",
                                 shift_register.get_stage_count(), shift_register.get_period(),
                                 limits.output_count));
  }
  limits.tolerance =
      std::min(limits.tolerance, compute_max_tolerance(shift_register, limits.output_count));
  limits.max_tap_count = std::min(limits.max_tap_count, shift_register.get_stage_count());
  return {limits, select_tap_offs(fill_buckets(shift_register, limits), search)};
}

}  // namespace pulsesim::taps
