// Reads a value change dump back.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace pulsesim::test {

/// Times, each with the lowest 64 bits of the value from then on.
using History = std::vector<std::pair<std::uint64_t, std::uint64_t>>;

struct Vcd {
  /// Throws if the text is cut short or is not a dump of zeros and ones.
  explicit Vcd(const std::string& text);

  std::uint64_t at(const std::string& path, std::uint64_t time) const;

  /// The value at `from` and the changes before `to`, in times from `from`.
  History between(const std::string& path, std::uint64_t from, std::uint64_t to) const;

  std::string timescale;
  std::map<std::string, History> signals;  ///< by paths such as "board.clk"
  std::map<std::string, std::string> ranges;
  std::uint64_t start = 0;
  std::uint64_t end = 0;
};

}  // namespace pulsesim::test
