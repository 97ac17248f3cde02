#include "sim/sequence/rng/correlation.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "sim/logic/lanes/instruction_set.h"
#include "sim/support/bits.h"

namespace pulsesim::rng {
namespace {

/// The bits that are high in both a[i] and b[i + lag].
struct Coincidences {
  [[gnu::always_inline]] static std::int64_t compute_sum(const CenteredStream& a,
                                                         const CenteredStream& b,
                                                         std::uint64_t lag) {
    const std::uint64_t* const early = a.stream->get_words().data();
    const std::uint64_t* const late = b.stream->get_words().data() + lag / 64;
    const std::size_t word_count = a.stream->get_words().size() - 1 - lag / 64;
    const int shift = static_cast<int>(lag % 64);
    std::int64_t total = 0;
    for (std::size_t w = 0; w < word_count; ++w) {
      total += std::popcount(early[w] & (late[w] << shift | late[w + 1] >> 1 >> (63 - shift)));
    }
    return total;
  }
};

/// The sum of a[i] b[i + lag], in blocks whose sums fit 32 bits.
struct Products {
  [[gnu::always_inline]] static std::int64_t compute_sum(const CenteredStream& a,
                                                         const CenteredStream& b,
                                                         std::uint64_t lag) {
    constexpr int kBlock = 128;
    const std::int16_t* early = a.numbers.data();
    const std::int16_t* late = b.numbers.data() + lag;
    std::size_t remaining_count = a.numbers.size() - lag;
    std::int64_t total = 0;
    for (; remaining_count >= kBlock; remaining_count -= kBlock, early += kBlock, late += kBlock) {
      std::int32_t block = 0;
      for (int i = 0; i < kBlock; ++i) block += early[i] * late[i];
      total += block;
    }
    for (std::size_t i = 0; i < remaining_count; ++i) total += early[i] * late[i];
    return total;
  }
};

#if defined(__x86_64__)
template <class Sum>
[[gnu::target("avx2,popcnt")]] std::int64_t sum_with_avx2(const CenteredStream& a,
                                                          const CenteredStream& b,
                                                          std::uint64_t lag) {
  return Sum::compute_sum(a, b, lag);
}

template <class Sum>
[[gnu::target("avx512bw,avx512vl,avx512vpopcntdq")]] std::int64_t sum_with_avx512(
    const CenteredStream& a, const CenteredStream& b, std::uint64_t lag) {
  return Sum::compute_sum(a, b, lag);
}
#endif

/// The same loop, compiled for each instruction set.
template <class Sum>
std::int64_t dispatch_sum(const CenteredStream& a, const CenteredStream& b, std::uint64_t lag) {
#if defined(__x86_64__)
  static const lanes::InstructionSet set = lanes::select_instruction_set();
  if (set == lanes::InstructionSet::kAvx512 && __builtin_cpu_supports("avx512vpopcntdq")) {
    return sum_with_avx512<Sum>(a, b, lag);
  }
  if (set != lanes::InstructionSet::kPortable) {
    return sum_with_avx2<Sum>(a, b, lag);
  }
#endif
  return Sum::compute_sum(a, b, lag);
}

double divide_or_zero(double numerator, double denominator) {
  return denominator > 0 ? numerator / denominator : 0;
}

/// The ones among `bit_count` bits from `offset`.
std::int64_t count_ones_in_range(const Stream& stream, std::uint64_t offset,
                                 std::uint64_t bit_count) {
  std::int64_t total = 0;
  for (std::uint64_t done = 0; done < bit_count; done += 64) {
    const std::uint64_t excess = 64 - std::min<std::uint64_t>(bit_count - done, 64);
    total += count_ones(stream.get_window(offset + done) >> excess);
  }
  return total;
}

}  // namespace

CenteredStream::CenteredStream(const Stream& source)
    : stream(&source),
      one_count(static_cast<std::int64_t>(source.count_one_bits())),
      density(static_cast<double>(one_count) / static_cast<double>(source.get_bit_count())),
      numbers(source.get_number_count()) {
  std::int64_t total = 0;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    numbers[i] = static_cast<std::int16_t>(source.get_number(i));
    total += numbers[i];
  }
  const auto count = static_cast<double>(numbers.size());
  mean = divide_or_zero(static_cast<double>(total), count);
  const auto rounded_mean = static_cast<std::int16_t>(std::lround(mean));
  mean -= rounded_mean;
  double fourth_power_sum = 0;
  for (std::int16_t& number : numbers) {
    number -= rounded_mean;
    const double square = (number - mean) * (number - mean);
    fourth_power_sum += square * square;
  }
  const auto square_sum = static_cast<double>(dispatch_sum<Products>(*this, *this, 0));
  const double variance = divide_or_zero(square_sum, count) - mean * mean;
  standard_deviation = std::sqrt(variance);
  kurtosis = divide_or_zero(fourth_power_sum, count * variance * variance);
}

ContingencyTable count_coincidences(const CenteredStream& a, const CenteredStream& b,
                                    std::uint64_t lag) {
  const std::uint64_t overlap = a.stream->get_bit_count() - lag;
  return {static_cast<std::int64_t>(overlap),
          a.one_count - count_ones_in_range(*a.stream, overlap, lag),
          b.one_count - count_ones_in_range(*b.stream, 0, lag),
          dispatch_sum<Coincidences>(a, b, lag)};
}

double compute_number_correlation(const CenteredStream& a, const CenteredStream& b,
                                  std::uint64_t lag) {
  const double mean_product = static_cast<double>(dispatch_sum<Products>(a, b, lag)) /
                              static_cast<double>(a.numbers.size() - lag);
  return divide_or_zero(mean_product - a.mean * b.mean,
                        a.standard_deviation * b.standard_deviation);
}

double compute_number_correlation_p(const CenteredStream& a, const CenteredStream& b,
                                    std::uint64_t lag, double correlation) {
  const std::size_t overlap = a.numbers.size() - lag;
  double variance = 1;  // of one standardised product
  // With heavy tails, as in sparse streams, a few products make the sum, which is then far from
  // normal. Their own variance keeps it in bounds. Uniform numbers have a kurtosis of 1.8.
  constexpr double kMaxKurtosisProduct = 6;
  if (a.kurtosis * b.kurtosis > kMaxKurtosisProduct) {
    double square_sum = 0;
    for (std::size_t i = 0; i < overlap; ++i) {
      const double product = (a.numbers[i] - a.mean) * (b.numbers[i + lag] - b.mean) /
                             (a.standard_deviation * b.standard_deviation);
      square_sum += product * product;
    }
    variance = std::max(variance, square_sum / static_cast<double>(overlap));
  }
  return compute_normal_p(correlation * std::sqrt(static_cast<double>(overlap) / variance));
}

double compute_scc(const CenteredStream& a, const CenteredStream& b) {
  if (a.density == 1 || b.density == 1) return 0;
  const double product = a.density * b.density;
  const double excess = static_cast<double>(dispatch_sum<Coincidences>(a, b, 0)) /
                            static_cast<double>(a.stream->get_bit_count()) -
                        product;
  return divide_or_zero(excess, excess > 0 ? std::min(a.density, b.density) - product
                                           : product - std::max(a.density + b.density - 1, 0.0));
}

}  // namespace pulsesim::rng
