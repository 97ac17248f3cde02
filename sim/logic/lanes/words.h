// The lane vector type: an array of words, each with one bit for each lane.
#pragma once

#include <algorithm>
#include <array>
#include <boost/align/aligned_allocator.hpp>
#include <cstdint>
#include <vector>

namespace pulsesim::lanes {

constexpr std::size_t kMaxLanes = 512;

/// Lane n of a word is bit n % 64 of its limb n / 64.
using Limb = std::uint64_t;

/// An array of words, all 0 at first.
class Words {
 public:
  Words(std::size_t lanes, std::size_t count)
      : limb_count_(lanes / 64), size_(count), data_(limb_count_ * count) {}

  std::size_t get_limb_count() const { return limb_count_; }  ///< of one word
  std::size_t get_lane_count() const { return 64 * limb_count_; }
  std::size_t size() const { return size_; }

  Limb* operator[](std::size_t word) { return data_.data() + word * limb_count_; }
  const Limb* operator[](std::size_t word) const { return data_.data() + word * limb_count_; }

  bool operator==(const Words&) const = default;

  bool get_bit(std::size_t word, std::size_t lane) const {
    return ((*this)[word][lane / 64] >> lane % 64 & 1) != 0;
  }

  bool is_zero(std::size_t word) const {
    Limb any = 0;
    for (std::size_t limb = 0; limb < limb_count_; ++limb) any |= (*this)[word][limb];
    return any == 0;
  }

  void fill(std::size_t word, bool value, std::size_t count = 1) {
    std::fill_n((*this)[word], count * limb_count_, value ? ~Limb{0} : 0);
  }

  void copy(std::size_t word, const Limb* from, std::size_t count = 1) {
    std::copy_n(from, count * limb_count_, (*this)[word]);
  }

  bool equals(std::size_t word, const Limb* other, std::size_t count) const {
    return std::equal(other, other + count * limb_count_, (*this)[word]);
  }

  /// Makes a word 1 in the lanes from `low` up to, but without, `high`, and 0 in the others.
  void select_lanes(std::size_t word, std::size_t low, std::size_t high);

  /// Writes a number in each lane, across `bits` words, lowest bit first. Lanes beyond the values
  /// get 0.
  void write_numbers(std::size_t word, unsigned bits, const std::vector<Limb>& values);

  /// The reverse, for at most 16 bits.
  std::array<std::uint16_t, kMaxLanes> read_numbers(std::size_t word, unsigned bits) const;

  /// Whether a word's lanes 0 to `count` - 1 equal the other word's lanes from `shift` on.
  bool lanes_equal(std::size_t word, const Limb* other, std::size_t shift, std::size_t count) const;

 private:
  std::size_t limb_count_;
  std::size_t size_;
  std::vector<Limb, boost::alignment::aligned_allocator<Limb, kMaxLanes / 8>> data_;
};

}  // namespace pulsesim::lanes
