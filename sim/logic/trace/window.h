// The clocks to which a trace is limited.
#pragma once

#include <cstdint>
#include <string_view>

namespace pulsesim::logic {

struct Window {
  static constexpr std::uint64_t kNoEnd = ~std::uint64_t{0};

  std::uint64_t from = 0;
  std::uint64_t to = kNoEnd;  ///< exclusive

  [[nodiscard]] bool contains(std::uint64_t clock) const { return clock >= from && clock < to; }
};

/// Reads "FROM:TO", where either may be left out, or "FROM:+COUNT". Throws InputError.
[[nodiscard]] Window parse_window(std::string_view text);

}  // namespace pulsesim::logic
