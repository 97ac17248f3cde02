// The pins that a stimulus can declare, and its references to them.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

namespace pulsesim::wdl {

enum class Direction { kInput, kOutput, kInout, kInner };

struct Pin {
  std::vector<std::string> names;  ///< lower case; the preferred name first
  /// The signal's path in the DUT. For a bidirectional pin, X of the ports X_i, X_o and X_oe_o.
  std::string port;
  Direction direction = Direction::kInput;
  int width = 1;
  int lowest_bit = 0;
  std::string meaning;    ///< with the polarity
  bool optional = false;  ///< an input that the stimulus need not declare

  bool is_driven() const {
    return direction == Direction::kInput || direction == Direction::kInout;
  }
  std::string driven_port() const { return direction == Direction::kInout ? port + "_i" : port; }
};

/// Whether declaring both would give one port two drivers.
inline bool drive_same_port(const Pin& a, const Pin& b) {
  return a.is_driven() && b.is_driven() && a.driven_port() == b.driven_port();
}

/// Contiguous bits of a declared pin, with their numbering in the stimulus.
struct BitSlice {
  std::uint16_t pin = 0;     ///< index into Program::pins
  std::uint16_t offset = 0;  ///< from the pin's lowest bit
  std::uint16_t width = 1;
  std::uint16_t lowest = 0;  ///< the number of the lowest bit

  int highest() const { return lowest + width - 1; }

  std::int64_t pack() const {
    std::int64_t value = 0;
    std::memcpy(&value, this, sizeof value);
    return value;
  }
  static BitSlice unpack(std::int64_t value) {
    BitSlice slice;
    std::memcpy(static_cast<void*>(&slice), &value, sizeof value);
    return slice;
  }
};

/// Ones in the lowest 1 to 64 bits.
constexpr std::uint64_t make_low_mask(unsigned count) { return ~std::uint64_t{0} >> (64 - count); }

/// The value on a pin. Up to 64 bits are read or written at a time.
struct PinValue {
  static constexpr int kMaxBits = 512;

  std::array<std::uint64_t, kMaxBits / 64> words{};

  std::uint64_t get(unsigned offset, unsigned width) const {
    const unsigned shift = offset % 64;
    std::uint64_t value = words[offset / 64] >> shift;
    if (shift + width > 64) value |= words[offset / 64 + 1] << (64 - shift);
    return value & make_low_mask(width);
  }

  void flip(unsigned offset, unsigned width, std::uint64_t bits) {
    const unsigned shift = offset % 64;
    bits &= make_low_mask(width);
    words[offset / 64] ^= bits << shift;
    if (shift + width > 64) words[offset / 64 + 1] ^= bits >> (64 - shift);
  }

  void set(unsigned offset, unsigned width, std::uint64_t value) {
    flip(offset, width, get(offset, width) ^ value);
  }
};

/// "(27:1)", or nothing for a single wire.
inline std::string format_range(int width, int lowest) {
  if (width == 1) return "";
  return '(' + std::to_string(lowest + width - 1) + ':' + std::to_string(lowest) + ')';
}

}  // namespace pulsesim::wdl
