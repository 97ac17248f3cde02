// A sequence of bits, and the 12-bit numbers that the chip's encoders would make of it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace pulsesim::rng {

constexpr int kNumberBits = 12;
constexpr int kNumberRange = 1 << kNumberBits;
constexpr std::uint64_t kMaxNumbers = 200'000'000;  ///< of all streams together

class Stream {
 public:
  explicit Stream(std::string name) : name_(std::move(name)) {}

  const std::string& get_name() const { return name_; }
  std::uint64_t get_bit_count() const { return bit_count_; }
  std::uint64_t count_one_bits() const;

  /// Adds the lowest `width` bits, at most 32, the most significant first.
  void append(std::uint32_t value, int width);
  void truncate(std::uint64_t bit_count);

  /// The first bit is the top of the first word. Zeros follow the last, for at least a word.
  const std::vector<std::uint64_t>& get_words() const { return words_; }

  /// The 64 bits from an offset inside the stream.
  std::uint64_t get_window(std::uint64_t offset) const {
    return words_[offset / 64] << offset % 64 | words_[offset / 64 + 1] >> 1 >> (63 - offset % 64);
  }

  std::uint64_t get_number_count() const { return bit_count_ / kNumberBits; }
  int get_number(std::uint64_t index) const {
    return static_cast<int>(get_window(index * kNumberBits) >> (64 - kNumberBits));
  }

 private:
  std::string name_;
  std::vector<std::uint64_t> words_ = {0, 0};
  std::uint64_t bit_count_ = 0;
};

}  // namespace pulsesim::rng
