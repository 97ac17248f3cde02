// Even-shift orthogonal sequences: their autocorrelation is zero at every even shift but 0. The odd
// and the even elements of one are a complementary pair of Golay's.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pulsesim::eseq {

constexpr std::size_t kMinLength = 4;
constexpr std::size_t kMaxLength = 1 << 18;
constexpr std::size_t kMaxCountedLength = 64;

/// The characters 0 and 1, which stand for -1 and +1.
using Sequence = std::string;

/// From 0s and 1s, from + and -, from a list of 1 and -1, or from a Verilog constant such as
/// 8'hb8. Throws InputError.
[[nodiscard]] Sequence parse_sequence(std::string_view text);

/// As the E_SEQUENCE parameter of pn_sigmoid takes it.
[[nodiscard]] std::string format_verilog_constant(const Sequence& sequence);

struct Sidelobe {
  std::size_t shift = 0;
  std::int64_t correlation = 0;
};

/// The least even shift with a correlation, or nothing for an E-sequence.
[[nodiscard]] std::optional<Sidelobe> find_sidelobe(const Sequence& sequence);

/// For a length of 2 x 2^a x 10^b x 26^c. Throws InputError, with the nearest such lengths, for
/// any other.
[[nodiscard]] Sequence construct_sequence(std::size_t length);

/// Throws InputError if it would take a search beyond kMaxCountedLength.
[[nodiscard]] std::uint64_t count_sequences(std::size_t length);

}  // namespace pulsesim::eseq
