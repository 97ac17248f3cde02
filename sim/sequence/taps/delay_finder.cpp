#include "sim/sequence/taps/delay_finder.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace pulsesim::taps {
namespace {

constexpr double kGiantStepWork = 12;
constexpr double kBabyStepWork = 3;

/// The logarithm of the number of giant steps.
int compute_giant_step_bits(const ShiftRegister& shift_register, std::uint64_t query_count) {
  const double best = std::sqrt(static_cast<double>(shift_register.get_period()) * query_count *
                                kBabyStepWork / (2 * kGiantStepWork));
  return std::clamp(std::ilogb(best + 1), 1, std::min(shift_register.get_stage_count() - 1, 22));
}

}  // namespace

DelayFinder::DelayFinder(const ShiftRegister& shift_register, std::uint64_t query_count)
    : register_(shift_register),
      hash_shift_(64 - compute_giant_step_bits(shift_register, query_count) - 4),
      table_(std::size_t{2} << compute_giant_step_bits(shift_register, query_count)),
      hash_filter_(8 * table_.size()) {
  const std::uint64_t stride = 2 * (register_.get_period() + 1) / table_.size();
  const Stages giant_step = register_.compute_stages(stride);
  std::array<std::array<Stages, 256>, 4> step_of_byte{};
  for (int byte = 0; byte < 4; ++byte) {
    for (Stages value = 0; value < 256; ++value) {
      step_of_byte[byte][value] = register_.multiply(giant_step, value << 8 * byte);
    }
  }
  Stages stages = 1;
  for (std::uint64_t delay = 0; delay < register_.get_period(); delay += stride) {
    hash_filter_[compute_hash(stages)] = true;
    std::size_t index = compute_hash(stages) / 8;
    while (table_[index].stages != 0) index = (index + 1) & (table_.size() - 1);
    table_[index] = {stages, static_cast<std::uint32_t>(delay)};
    stages = step_of_byte[0][stages & 255] ^ step_of_byte[1][stages >> 8 & 255] ^
             step_of_byte[2][stages >> 16 & 255] ^ step_of_byte[3][stages >> 24];
  }
}

std::uint64_t DelayFinder::find_delay(Stages stages) const {
  for (std::uint64_t steps = 0;; ++steps, stages = register_.delay_by_one(stages)) {
    if (!hash_filter_[compute_hash(stages)]) continue;
    for (std::size_t index = compute_hash(stages) / 8; table_[index].stages != 0;
         index = (index + 1) & (table_.size() - 1)) {
      if (table_[index].stages != stages) continue;
      return (table_[index].delay + register_.get_period() - steps) % register_.get_period();
    }
  }
}

double DelayFinder::estimate_work(const ShiftRegister& shift_register, std::uint64_t query_count) {
  const double giant_steps = std::ldexp(1, compute_giant_step_bits(shift_register, query_count));
  const double baby_steps = 1 + static_cast<double>(shift_register.get_period()) / giant_steps / 2;
  return giant_steps * kGiantStepWork +
         static_cast<double>(query_count) * baby_steps * kBabyStepWork;
}

}  // namespace pulsesim::taps
