#include "sim/logic/sweep/counters.h"

namespace pulsesim::sweep {
namespace {

/// A full adder: adds a and b to `sum`, and returns the carry.
[[gnu::always_inline]] inline Block add_pair(Block& sum, const Block& a, const Block& b) {
  const Block differs = a ^ b;
  const Block carry = (a & b) | (differs & sum);
  sum ^= differs;
  return carry;
}

/// Adds 2^kLevel inputs, from `first` on, to the levels below kLevel, and returns the carry.
template <std::size_t kLevel, class Read>
[[gnu::always_inline]] inline Block add_tree(std::array<Block, 4>& sums, const Read& read,
                                             std::size_t first) {
  if constexpr (kLevel == 0) {
    return read(first);
  } else {
    const Block a = add_tree<kLevel - 1>(sums, read, first);
    const Block b = add_tree<kLevel - 1>(sums, read, first + (std::size_t{1} << (kLevel - 1)));
    return add_pair(sums[kLevel - 1], a, b);
  }
}

/// The sum of 2^k coefficients[k], for coefficients below 2^32.
BigInteger evaluate_binary_polynomial(std::span<const std::uint32_t> coefficients) {
  constexpr std::size_t kStep = 30;
  BigInteger result;
  for (std::size_t end = coefficients.size(); end > 0;) {
    const std::size_t length = std::min(end, kStep);
    std::uint64_t part = 0;
    for (const std::size_t begin = end - length; end > begin;)
      part = 2 * part + coefficients[--end];
    result <<= length;
    result += part;
  }
  return result;
}

}  // namespace

PulseCounters::PulseCounters(lanes::InstructionSet set, std::span<const Channel> channels,
                             std::uint64_t max_cycle_count)
    : set_(set),
      channels_(channels),
      level_count_(kGroupLevelCount + std::bit_width(max_cycle_count)),
      sums_(level_count_ * channels.size()),
      pending_carries_(sums_.size()) {}

void PulseCounters::clear() {
  group_count_ = 0;
  std::ranges::fill(sums_, Block{});
}

template <class Read>
[[gnu::always_inline]] inline void PulseCounters::add_group(std::size_t channel, const Read& read) {
  const std::size_t stride = channels_.size();
  Block* const sums = &sums_[channel];
  Block* const pending_carries = &pending_carries_[channel];
  std::array<Block, kGroupLevelCount> low{sums[0], sums[stride], sums[2 * stride],
                                          sums[3 * stride]};
  Block carry = add_tree<kGroupLevelCount>(low, read, 0);
  std::size_t offset = 0;
#pragma GCC unroll 4
  for (const Block& sum : low) sums[std::exchange(offset, offset + stride)] = sum;
  for (std::uint64_t bits = group_count_; (bits & 1) != 0; bits >>= 1, offset += stride) {
    carry = add_pair(sums[offset], pending_carries[offset], carry);
  }
  pending_carries[offset] = carry;
}

void PulseCounters::add_cycles(const BlockView& outputs, std::size_t cycle_count) {
  call_vectorized(set_, [&] {
    const std::size_t stride = outputs.cycle_stride;
    for (std::size_t first = 0; first < cycle_count; first += kGroupLength, ++group_count_) {
      const std::size_t length = std::min(cycle_count - first, kGroupLength);
      for (std::size_t index = 0; index < channels_.size(); ++index) {
        const Channel channel = channels_[index];
        const Block* const bits = &outputs[first, channel.slot];
        if (length == kGroupLength && channel.other_slot == channel.slot && !channel.is_inverted) {
          add_group(index, [=](std::size_t cycle) { return bits[cycle * stride]; });
          continue;
        }
        const Block* const other_bits = &outputs[first, channel.other_slot];
        const Block inversion = Block::fill(channel.is_inverted);
        add_group(index, [&](std::size_t cycle) {
          if (cycle >= length) return Block{};
          return (bits[cycle * stride] & other_bits[cycle * stride]) ^ inversion;
        });
      }
    }
  });
}

void PulseCounters::read_total(std::size_t first_channel, std::size_t channel_count,
                               Planes& total) const {
  const std::size_t used_level_count = kGroupLevelCount + std::bit_width(group_count_);
  total.assign(channel_count + used_level_count + 1, {});
  call_vectorized(set_, [&] {
    for (std::size_t bit = 0; bit < channel_count; ++bit) {
      // The total so far is below 2^(bit + used_level_count), so two carries cannot pass the top.
      Block sum_carry;
      Block pending_carry;
      for (std::size_t level = 0; level < used_level_count; ++level) {
        const std::size_t offset = level * channels_.size() + first_channel + bit;
        const bool is_pending =
            level >= kGroupLevelCount && (group_count_ >> (level - kGroupLevelCount) & 1) != 0;
        Block& plane = total[bit + level];
        sum_carry = add_pair(plane, sums_[offset], sum_carry);
        pending_carry =
            add_pair(plane, is_pending ? pending_carries_[offset] : Block{}, pending_carry);
      }
      total[bit + used_level_count] = sum_carry | pending_carry;
    }
    while (!total.empty() && total.back().is_zero()) total.pop_back();
  });
}

Moments compute_moments(lanes::InstructionSet set, const Planes& numbers, const Block& lanes) {
  // x^2 is the sum of 2^(i + j) x_i x_j over the bits of x.
  thread_local std::vector<std::uint32_t> coefficients;
  const std::size_t width = numbers.size();
  coefficients.assign(3 * width, 0);
  const std::span<std::uint32_t> linear = std::span(coefficients).first(width);
  const std::span<std::uint32_t> quadratic = std::span(coefficients).subspan(width);
  call_vectorized(set, [&] {
    for (std::size_t i = 0; i < width; ++i) {
      const Block selected = numbers[i] & lanes;
      linear[i] = selected.count_ones();
      if (linear[i] == 0) continue;
      quadratic[2 * i] += linear[i];
      for (std::size_t j = 0; j < i; ++j) {
        quadratic[i + j + 1] += (selected & numbers[j]).count_ones();
      }
    }
  });
  return {evaluate_binary_polynomial(linear), evaluate_binary_polynomial(quadratic)};
}

}  // namespace pulsesim::sweep
