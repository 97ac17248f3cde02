// Sources of random numbers, and the generators of Appendix A of Glover (1995).
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/sequence/rng/stream.h"

namespace pulsesim::rng {

/// One stream, or several that run together.
struct Source {
  std::vector<std::string> names;
  /// Writes the next 12-bit number of each. A software generator gives the top of its own number.
  std::function<void(std::uint16_t* numbers)> next;
};

/// The names that make_generator_source() takes, separated by commas.
[[nodiscard]] std::string list_generator_names();

/// The K of a name "PREFIX K", such as "lfsr:20", or nothing if the prefix differs. Throws
/// InputError if K is out of range.
[[nodiscard]] std::optional<int> parse_source_index(const std::string& name,
                                                    std::string_view prefix, int minimum,
                                                    int maximum);

/// A software generator, whose state depends on `seed` and on `source_index`, or nothing if the
/// name is unknown.
[[nodiscard]] std::optional<Source> make_generator_source(const std::string& name,
                                                          std::uint64_t seed,
                                                          std::size_t source_index = 0);

/// Throws InputError beyond kMaxNumbers.
[[nodiscard]] std::vector<Stream> draw_streams(const std::vector<Source>& sources,
                                               std::uint64_t number_count);

/// The bits of a source's first stream, the earliest at the top of each byte; without end if
/// there is no `byte_count`.
void write_raw(const Source& source, std::optional<std::uint64_t> byte_count,
               const std::function<void(std::string_view)>& write);

}  // namespace pulsesim::rng
