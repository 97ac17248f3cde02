// The delay of a set of stages: its discrete logarithm to the base D.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/sequence/taps/shift_register.h"

namespace pulsesim::taps {

/// Shanks's method of giant and baby steps. A table holds the stages of evenly spaced delays, and
/// any other set is a few steps short of one of them.
class DelayFinder {
 public:
  /// The table's size minimises the total time for `query_count` calls of find_delay().
  DelayFinder(const ShiftRegister& shift_register, std::uint64_t query_count);

  /// From 0 to the period minus one. `stages` is not empty.
  std::uint64_t find_delay(Stages stages) const;

  /// The time that the table and the queries take, in units of one ShiftRegister::delay_by_one().
  static double estimate_work(const ShiftRegister& shift_register, std::uint64_t query_count);

 private:
  struct Entry {
    Stages stages = 0;
    std::uint32_t delay = 0;
  };

  /// The index in `hash_filter_`; the index in `table_` is an eighth of it.
  std::size_t compute_hash(Stages stages) const {
    return stages * 0x9e3779b97f4a7c15 >> hash_shift_;
  }

  ShiftRegister register_;
  int hash_shift_;
  std::vector<Entry> table_;
  std::vector<bool> hash_filter_;  // far smaller than the table, and answers most look-ups
};

}  // namespace pulsesim::taps
