#include "sim/logic/lanes/words.h"

#include <cstring>

namespace pulsesim::lanes {
namespace {

/// The part in this limb of the lanes below `lane`.
Limb mask_lanes_below(std::size_t lane, std::size_t limb) {
  if (lane <= 64 * limb) return 0;
  return lane >= 64 * (limb + 1) ? ~Limb{0} : (Limb{1} << lane % 64) - 1;
}

/// Mirrors a square of 8 by 8 bits in its diagonal.
Limb transpose_bytes(Limb square) {
  for (const auto& [distance, mask] : {std::pair<int, Limb>{7, 0x00aa00aa00aa00aa},
                                       {14, 0x0000cccc0000cccc},
                                       {28, 0x00000000f0f0f0f0}}) {
    const Limb swapped = (square ^ square >> distance) & mask;
    square ^= swapped ^ swapped << distance;
  }
  return square;
}

using EightNumbers [[gnu::vector_size(16)]] = std::uint16_t;

constexpr auto kBitsOfByte = [] {
  std::array<std::array<std::uint16_t, 8>, 256> table{};
  for (unsigned byte = 0; byte < 256; ++byte) {
    for (unsigned bit = 0; bit < 8; ++bit) table[byte][bit] = byte >> bit & 1;
  }
  return table;
}();

}  // namespace

void Words::select_lanes(std::size_t word, std::size_t low, std::size_t high) {
  for (std::size_t limb = 0; limb < limb_count_; ++limb) {
    (*this)[word][limb] = mask_lanes_below(high, limb) & ~mask_lanes_below(low, limb);
  }
}

void Words::write_numbers(std::size_t word, unsigned bits, const std::vector<Limb>& values) {
  fill(word, false, bits);
  for (std::size_t lane = 0; lane < values.size(); lane += 8) {
    for (unsigned low = 0; low < bits; low += 8) {
      Limb square = 0;
      for (std::size_t k = 0; k < 8 && lane + k < values.size(); ++k) {
        square |= (values[lane + k] >> low & 0xff) << 8 * k;
      }
      square = transpose_bytes(square);
      for (unsigned bit = low; square != 0 && bit < bits; ++bit, square >>= 8) {
        (*this)[word + bit][lane / 64] |= (square & 0xff) << lane % 64;
      }
    }
  }
}

std::array<std::uint16_t, kMaxLanes> Words::read_numbers(std::size_t word, unsigned bits) const {
  std::array<std::uint16_t, kMaxLanes> numbers{};
  while (bits > 0 && is_zero(word + bits - 1)) --bits;
  for (std::size_t lane = 0; lane < get_lane_count(); lane += 8) {
    EightNumbers eight{};
    for (unsigned bit = bits; bit-- > 0;) {
      EightNumbers digits;
      std::memcpy(&digits, &kBitsOfByte[(*this)[word + bit][lane / 64] >> lane % 64 & 0xff], 16);
      eight += eight + digits;
    }
    std::memcpy(&numbers[lane], &eight, 16);
  }
  return numbers;
}

bool Words::lanes_equal(std::size_t word, const Limb* other, std::size_t shift,
                        std::size_t count) const {
  Limb differences = 0;
  for (std::size_t limb = 0; 64 * limb < count; ++limb) {
    const std::size_t from = limb + shift / 64;
    Limb theirs = other[from] >> shift % 64;
    if (shift % 64 != 0 && from + 1 < limb_count_) theirs |= other[from + 1] << (64 - shift % 64);
    differences |= (theirs ^ (*this)[word][limb]) & mask_lanes_below(count, limb);
  }
  return differences == 0;
}

}  // namespace pulsesim::lanes
