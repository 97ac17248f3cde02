#include "sim/sequence/rng/sources.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include "sim/sequence/rng/remedy.h"
#include "sim/sequence/taps/shift_register.h"
#include "sim/support/error.h"
#include "sim/support/progress.h"
#include "sim/support/random.h"
#include "sim/support/text.h"

namespace pulsesim::rng {
namespace {

/// Gives 12-bit numbers.
using Generator = std::function<std::uint64_t()>;

template <class Engine>
Generator make_standard_generator(SplitMix random) {
  return [engine = Engine(random() >> 33)]() mutable {
    return (engine() - Engine::min()) * std::uint64_t{kNumberRange} /
           (std::uint64_t{Engine::max()} - Engine::min() + 1);
  };
}

/// L'Ecuyer's difference of two multiplicative generators.
Generator make_combined_generator(SplitMix random) {
  constexpr std::uint64_t kModulus = 2'147'483'563;
  std::linear_congruential_engine<std::uint64_t, 40'014, 0, kModulus> a(random());
  std::linear_congruential_engine<std::uint64_t, 40'692, 0, 2'147'483'399> b(random());
  return [=]() mutable {
    return (kModulus - 1 + a() - b()) % (kModulus - 1) * kNumberRange / (kModulus - 1);
  };
}

/// x[i] = x[i - kShort] + x[i - kLong], modulo 2^24, with or without the last sum's carry.
template <int kShort, int kLong, bool kCarries>
Generator make_additive_generator(SplitMix random) {
  std::array<std::uint32_t, kLong> history{};
  for (std::uint32_t& value : history) value = random() >> 40;
  history[0] |= 1;
  return [history, offset = 0, carry = 0U]() mutable {
    const std::uint32_t sum = history[offset] + history[(offset + kLong - kShort) % kLong] + carry;
    carry = kCarries ? sum >> 24 : 0;
    history[offset] = sum & 0xffffff;
    offset = (offset + 1) % kLong;
    return sum >> 12 & 0xfff;
  };
}

struct NamedGenerator {
  const char* name;
  Generator (*make)(SplitMix);
};

constexpr NamedGenerator kGenerators[] = {
    {"lcg", make_standard_generator<
                std::linear_congruential_engine<std::uint32_t, 1'664'525, 1'013'904'223, 0>>},
    {"mlcg", make_standard_generator<std::minstd_rand>},
    {"combined-mlcg", make_combined_generator},
    {"fibonacci", make_additive_generator<1, 2, false>},
    {"lagged-fibonacci", make_additive_generator<1, 63, false>},
    {"add-with-carry", make_additive_generator<10, 24, true>},
    {"subtract-with-borrow", make_standard_generator<std::ranlux24_base>},
    {"mersenne-twister", make_standard_generator<std::mt19937>},
};

Generator make_middle_square_generator(std::uint64_t digits) {
  return [digits]() mutable {
    digits = digits * digits / 100 % 10'000;
    return digits * kNumberRange / 10'000;
  };
}

Generator make_lfsr_generator(int bits, SplitMix random) {
  const auto prbs = taps::ShiftRegister::make_maximal(bits);
  return
      [feedback = prbs.get_feedback(), state = 1 + random.next_below(prbs.get_period())]() mutable {
        for (int n = 0; n < kNumberBits; ++n)
          state = state << 1 | __builtin_parityll(state & feedback);
        return state % kNumberRange;
      };
}

}  // namespace

std::string list_generator_names() {
  std::string names = "lfsr:BITS, middle-square";
  for (const NamedGenerator& generator : kGenerators) names += fmt::format(", {}", generator.name);
  return names;
}

std::optional<int> parse_source_index(const std::string& name, std::string_view prefix, int minimum,
                                      int maximum) {
  if (!to_lower_case(name).starts_with(prefix)) return std::nullopt;
  const double index = parse_number(name.substr(prefix.size())).value_or(0);
  if (index >= minimum && index <= maximum && index == std::floor(index)) {
    return static_cast<int>(index);
  }
  throw InputError(
      fmt::format("{}: write {}{} to {}{}", quote_string(name), prefix, minimum, prefix, maximum));
}

std::optional<Source> make_generator_source(const std::string& name, std::uint64_t seed,
                                            std::size_t source_index) {
  const std::string lower_name = to_lower_case(name);
  SplitMix random(SplitMix(seed)() + source_index);
  Generator generator;
  if (const auto bits = parse_source_index(name, "lfsr:", taps::kMinBits, taps::kMaxBits)) {
    generator = make_lfsr_generator(*bits, random);
  } else if (lower_name == "middle-square") {
    generator = make_middle_square_generator(
        seed == 0 && source_index == 0 ? 5781 : 1000 + random.next_below(9000));
  }
  for (const NamedGenerator& known : kGenerators) {
    if (lower_name == known.name) generator = known.make(random);
  }
  if (!generator) return std::nullopt;
  return Source{{lower_name}, [generator](std::uint16_t* numbers) { *numbers = generator(); }};
}

std::vector<Stream> draw_streams(const std::vector<Source>& sources, std::uint64_t number_count) {
  constexpr std::uint64_t kBatch = 4096;
  std::vector<Stream> streams;
  for (const Source& source : sources) {
    for (const std::string& name : source.names) streams.emplace_back(name);
  }
  if (number_count * streams.size() > kMaxNumbers) {
    throw SettingError(fmt::format("{} streams allow up to {} numbers each", streams.size(),
                                   format_grouped(kMaxNumbers / streams.size())),
                       Remedy::kLimitNumbers);
  }
  Progress progress("drawing", static_cast<double>(number_count));
  std::vector<std::uint16_t> drawn(streams.size());
  for (std::uint64_t n = 1; n <= number_count; ++n) {
    std::size_t offset = 0;
    for (const Source& source : sources) {
      source.next(&drawn[offset]);
      offset += source.names.size();
    }
    for (std::size_t k = 0; k < offset; ++k) streams[k].append(drawn[k], kNumberBits);
    if (n % kBatch == 0) progress.advance(kBatch);
  }
  return streams;
}

void write_raw(const Source& source, std::optional<std::uint64_t> byte_count,
               const std::function<void(std::string_view)>& write) {
  std::string block(3 << 14, '\0');
  std::vector<std::uint16_t> first(source.names.size());
  std::vector<std::uint16_t> second = first;
  for (std::uint64_t remaining_count = byte_count.value_or(UINT64_MAX); remaining_count > 0;) {
    throw_if_interrupted();
    const std::size_t size = std::min<std::uint64_t>(remaining_count, block.size());
    for (std::size_t offset = 0; offset < size; offset += 3) {
      source.next(first.data());
      source.next(second.data());
      block[offset] = static_cast<char>(first[0] >> 4);
      block[offset + 1] = static_cast<char>(first[0] << 4 | second[0] >> 8);
      block[offset + 2] = static_cast<char>(second[0]);
    }
    write({block.data(), size});
    remaining_count -= size;
  }
}

}  // namespace pulsesim::rng
