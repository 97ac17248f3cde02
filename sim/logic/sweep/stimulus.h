// What drives each input of a design, at which points, and for how long.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace pulsesim::sweep {

/// A density or an integer. The type holds every 64-bit integer exactly.
using Level = long double;

enum class InputKind {
  kStream,  ///< each bit is an independent pulse stream, and the level is its density
  kValue,   ///< the level is a constant integer
  kRandom,  ///< new uniform bits in each cycle; the level is unused
};

struct InputStimulus {
  std::string port;
  InputKind kind = InputKind::kStream;
};

/// The sequence of numbers that is compared with a density to make a stream.
enum class Source { kRandom, kLfsr, kSobol };

inline constexpr std::size_t kMaxPointCount = 1'000'000;
inline constexpr std::uint64_t kMaxCycleCount = 1'000'000'000'000;
inline constexpr std::uint64_t kMaxTrialCount = 1'000'000'000'000;
inline constexpr unsigned kMinLfsrWidth = 3;
inline constexpr unsigned kMaxLfsrWidth = 32;

struct Stimulus {
  /// Every input but the clock and the resets. A reset that is listed is an ordinary input.
  std::vector<InputStimulus> inputs{};
  std::size_t point_count = 1;
  std::vector<Level> levels{};  ///< [point * inputs.size() + input]

  Source source = Source::kRandom;
  unsigned lfsr_width = 0;  ///< 0: log2(cycle_count), rounded up, and at least 8
  /// Disjoint groups of stream ports of equal width. Bit i of each uses the same numbers.
  std::vector<std::vector<std::string>> correlated_ports{};

  std::uint64_t cycle_count = 1024;
  std::uint64_t warmup_cycle_count = 0;
  std::uint64_t trial_count = 256;
  std::uint64_t seed = 0;
  double flip_rate = 0;  ///< the probability that a register bit is inverted at a rising edge

  [[nodiscard]] Level get_level(std::size_t point, std::size_t input) const {
    return levels[point * inputs.size() + input];
  }
};

}  // namespace pulsesim::sweep
