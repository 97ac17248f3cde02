// Random numbers that are the same with every compiler and standard library.
#pragma once

#include <cstdint>

namespace pulsesim::inline support {

/// The SplitMix64 generator of Steele, Lea and Flood. It is cheap to seed, and neighbouring seeds
/// give unrelated streams.
class SplitMix {
 public:
  using result_type = std::uint64_t;

  explicit SplitMix(std::uint64_t seed) : state_(seed) {}

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return ~result_type{0}; }

  result_type operator()() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  /// In [0, 1).
  double next_uniform() { return static_cast<double>((*this)() >> 11) * 0x1p-53; }

  /// In [0, bound), for a bound far below 2^64.
  std::uint64_t next_below(std::uint64_t bound) { return (*this)() % bound; }

 private:
  std::uint64_t state_;
};

}  // namespace pulsesim::inline support
