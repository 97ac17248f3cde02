#include "sim/sequence/taps/shift_register.h"

#include <vector>

namespace pulsesim::taps {

ShiftRegister::ShiftRegister(Stages feedback)
    : feedback_(feedback),
      stage_count_(get_last_stage(feedback)),
      polynomial_(std::uint64_t{feedback} << 1 | 1) {}

ShiftRegister ShiftRegister::make_maximal(int bits) {
  // An odd number of stages would keep the state of all ones for ever.
  for (int others = 1;; others += 2) {
    std::vector<Stages> choices;
    for_each_combination(bits - 1, others, [&](Stages stages) { choices.push_back(stages); });
    for (; !choices.empty(); choices.pop_back()) {
      const ShiftRegister candidate(choices.back() | Stages{1} << (bits - 1));
      if (candidate.is_maximal()) return candidate;
    }
  }
}

bool ShiftRegister::is_maximal() const {
  // D must come back to 1 after the whole period, and not after the period over any of its primes.
  if (compute_stages(get_period()) != 1) return false;
  std::uint64_t rest = get_period();
  for (std::uint64_t factor = 3; rest > 1; factor += 2) {
    if (factor * factor > rest) factor = rest;
    if (rest % factor != 0) continue;
    if (compute_stages(get_period() / factor) == 1) return false;
    while (rest % factor == 0) rest /= factor;
  }
  return true;
}

Stages ShiftRegister::compute_stages(std::uint64_t delay) const {
  Stages result = 1;
  for (Stages power = delay_by_one(1); delay != 0; delay >>= 1, power = multiply(power, power)) {
    if (delay % 2 == 1) result = multiply(result, power);
  }
  return result;
}

Stages ShiftRegister::multiply(Stages a, Stages b) const {
  Stages product = 0;
  for (; b != 0; b >>= 1, a = delay_by_one(a)) product ^= a & -(b & 1);
  return product;
}

}  // namespace pulsesim::taps
