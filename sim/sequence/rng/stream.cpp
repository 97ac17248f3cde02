#include "sim/sequence/rng/stream.h"

#include "sim/support/bits.h"

namespace pulsesim::rng {

std::uint64_t Stream::count_one_bits() const {
  std::uint64_t total = 0;
  for (const std::uint64_t word : words_) total += count_ones(word);
  return total;
}

void Stream::append(std::uint32_t value, int width) {
  const std::uint64_t aligned = std::uint64_t{value} << (64 - width);
  words_[bit_count_ / 64] |= aligned >> bit_count_ % 64;
  words_[bit_count_ / 64 + 1] = aligned << 1 << (63 - bit_count_ % 64);
  bit_count_ += width;
  if (words_.size() < bit_count_ / 64 + 2) words_.push_back(0);
}

void Stream::truncate(std::uint64_t bit_count) {
  if (bit_count >= bit_count_) return;
  bit_count_ = bit_count;
  words_.resize(bit_count / 64 + 1);
  words_.back() &= ~(~std::uint64_t{0} >> bit_count % 64);
  words_.push_back(0);
}

}  // namespace pulsesim::rng
