#include "sim/sequence/eseq/sequence.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "sim/sequence/eseq/golay_search.h"
#include "sim/support/bits.h"
#include "sim/support/error.h"
#include "sim/support/text.h"

namespace pulsesim::eseq {
namespace {

/// Two sequences of +1 and -1 whose autocorrelations cancel at every shift but 0.
struct GolayPair {
  std::vector<int> a;
  std::vector<int> b;
};

/// The pairs of lengths 2, 10 and 26, from which pairs of all other known lengths are products.
GolayPair get_kernel_pair(int length) {
  using Signs = std::pair<std::string_view, std::string_view>;
  const auto [a, b] = length == 2 ? Signs{"++", "+-"}
                      : length == 10
                          ? Signs{"+--+-+++++", "++--+++-+-"}
                          : Signs{"+-+---++----+-+----+--++-+", "+-++--+----+++++++--+++-+-"};
  GolayPair pair;
  for (const char sign : a) pair.a.push_back(sign == '+' ? 1 : -1);
  for (const char sign : b) pair.b.push_back(sign == '+' ? 1 : -1);
  return pair;
}

/// Why no E-sequence has this length, where a theorem says so.
std::optional<std::string> explain_nonexistence(std::size_t length) {
  if (length % 4 != 0) return "it is not a multiple of 4";
  // Eliahou, Kervaire and Saffari's theorem on Golay pairs. A number of the form 4k + 3 has a prime
  // factor of that form, so the least such divisor is prime.
  for (std::size_t factor = 3; factor < length; factor += 4) {
    if (length % factor == 0) return fmt::format("it has the factor {}, a prime 4k + 3", factor);
  }
  return std::nullopt;
}

/// The lengths of the pairs whose product interleaves to this length, or nothing.
std::vector<int> factor_into_kernels(std::size_t length) {
  std::vector<int> kernels;
  for (const int kernel : {26, 10, 2}) {
    for (; length % (2 * kernel) == 0; length /= kernel) kernels.push_back(kernel);
  }
  return length == 2 ? kernels : std::vector<int>();
}

/// Turyn's product: a pair whose length is the product of the two lengths.
GolayPair compute_turyn_product(const GolayPair& outer, const GolayPair& inner) {
  GolayPair result;
  const std::size_t last = inner.a.size() - 1;
  for (std::size_t j = 0; j <= last; ++j) {
    for (std::size_t i = 0; i < outer.a.size(); ++i) {
      const int same = (outer.a[i] + outer.b[i]) / 2;
      const int difference = (outer.a[i] - outer.b[i]) / 2;
      result.a.push_back(inner.a[j] * same + inner.b[last - j] * difference);
      result.b.push_back(inner.b[j] * same - inner.a[last - j] * difference);
    }
  }
  return result;
}

/// `text` has no spaces, and a ' at `quote`.
std::optional<Sequence> parse_constant(const std::string& text, std::size_t quote) {
  std::size_t length = 0;
  const char base = text[quote + 1];
  if (std::from_chars(text.data(), &text[quote], length).ptr != &text[quote] ||
      length > kMaxLength || (base != 'h' && base != 'b') || text.size() == quote + 2) {
    return std::nullopt;
  }
  const int digit_bits = base == 'h' ? 4 : 1;
  Sequence bits(length, '0');
  for (const char& digit : std::string_view(text).substr(quote + 2)) {
    unsigned value = 0;
    if (std::from_chars(&digit, &digit + 1, value, 1 << digit_bits).ec != std::errc()) return {};
    bits += fmt::format("{:0{}b}", value, digit_bits);
  }
  if (bits.find('1') < bits.size() - length) return std::nullopt;
  return bits.substr(bits.size() - length);
}

std::optional<Sequence> parse_elements(const std::string& text) {
  const bool has_digits = text.find_first_of("01") != text.npos;
  Sequence sequence;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char c = text[index];
    const bool is_sign = c == '+' || c == '-';
    if (!is_sign && c != '0' && c != '1') return std::nullopt;
    if (is_sign && has_digits && text[++index] != '1') return std::nullopt;
    sequence += c == '+' || c == '1' ? '1' : '0';
  }
  return sequence;
}

}  // namespace

Sequence parse_sequence(std::string_view text) {
  std::string compact_text;
  for (const char c : to_lower_case(text)) {
    if (!std::string_view(" \t\r\n_,()[]").contains(c)) compact_text += c;
  }
  const std::size_t quote = compact_text.find('\'');
  const auto sequence = quote == compact_text.npos ? parse_elements(compact_text)
                                                   : parse_constant(compact_text, quote);
  if (!sequence) {
    throw InputError(quote_string(text) + " is not a sequence: write 1110, +++-, 1,1,1,-1 or 4'he");
  }
  if (sequence->size() < kMinLength || sequence->size() > kMaxLength) {
    throw InputError(fmt::format("a sequence has {} to {} elements, not {}", kMinLength,
                                 format_grouped(kMaxLength), sequence->size()));
  }
  return *sequence;
}

std::string format_verilog_constant(const Sequence& sequence) {
  std::string text = fmt::format("{}'h", sequence.size());
  int digit = 0;
  for (std::size_t index = 0; index < sequence.size(); ++index) {
    digit = (2 * digit + sequence[index] - '0') % 16;
    if ((sequence.size() - index) % 4 == 1) text += "0123456789abcdef"[digit];
  }
  return text;
}

std::optional<Sidelobe> find_sidelobe(const Sequence& sequence) {
  const std::size_t length = sequence.size();
  std::vector<std::uint64_t> words(length / 64 + 2);
  for (std::size_t index = 0; index < length; ++index) {
    words[index / 64] |= std::uint64_t{sequence[index] == '1'} << index % 64;
  }
  for (std::size_t shift = 2; shift < length; shift += 2) {
    const std::size_t overlap = length - shift;
    auto correlation = static_cast<std::int64_t>(overlap);
    for (std::size_t index = 0; index < overlap; index += 64) {
      const std::uint64_t* const later = &words[(index + shift) / 64];
      std::uint64_t difference =
          words[index / 64] ^ later[0] >> shift % 64 ^ later[1] << 1 << (63 - shift % 64);
      if (overlap - index < 64) difference <<= 64 - (overlap - index);
      correlation -= 2 * count_ones(difference);
    }
    if (correlation != 0) return Sidelobe{shift, correlation};
  }
  return std::nullopt;
}

Sequence construct_sequence(std::size_t length) {
  const std::vector<int> kernels = factor_into_kernels(length);
  if (kernels.empty()) {
    std::size_t shorter = length;
    std::size_t longer = length;
    while (shorter > kMinLength && factor_into_kernels(shorter).empty()) --shorter;
    while (factor_into_kernels(longer).empty()) ++longer;
    const std::optional<std::string> cause = explain_nonexistence(length);
    throw InputError(
        fmt::format("{}; the nearest lengths are {} and {}",
                    cause ? fmt::format("no E-sequence has length {}, since {}", length, *cause)
                          : fmt::format("no construction is known for length {}", length),
                    shorter, longer));
  }
  GolayPair pair{{1}, {1}};
  for (const int size : kernels) pair = compute_turyn_product(pair, get_kernel_pair(size));
  Sequence sequence;
  for (std::size_t i = 0; i < pair.a.size(); ++i) {
    for (const int element : {pair.a[i], pair.b[i]}) sequence += element > 0 ? '1' : '0';
  }
  return sequence;
}

std::uint64_t count_sequences(std::size_t length) {
  if (explain_nonexistence(length)) return 0;
  if (length > kMaxCountedLength) {
    throw InputError(
        fmt::format("the exhaustive search takes lengths up to {}", kMaxCountedLength));
  }
  return count_golay_pairs(static_cast<int>(length / 2));
}

}  // namespace pulsesim::eseq
