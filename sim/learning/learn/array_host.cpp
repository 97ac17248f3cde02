#include "sim/learning/learn/array_host.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <utility>

#include "sim/neuron/board/planes.h"

namespace pulsesim::learning {
namespace {

/// The frames at the start of a window in which Out still shows the level before.
constexpr std::size_t kStaleFrames = neuron::ChipArray::kGroupFrames;
constexpr std::size_t kMovingFrames =
    ArrayHost::kMaxSteps * ArrayHost::kStep / neuron::kFrameClocks +
    neuron::ChipArray::kGroupFrames;

void merge_plane(neuron::ChipArray::Plane& into, neuron::ChipArray::Plane from) {
  for (std::size_t word = 0; word < into.size(); ++word) into[word] |= from[word];
}

}  // namespace

ArrayHost::ArrayHost(std::unique_ptr<neuron::ChipArray> array, int window)
    : array_(std::move(array)), out_(window), counts_(std::countr_zero<unsigned>(window)) {
  static_assert((kMovingFrames & (kMovingFrames - 1)) == 0, "moving must end with a window");
  move();  // the encoders are low in the first frames after a reset
}

void ArrayHost::hold_in(std::size_t chip, std::size_t pin, bool high) {
  neuron::set_bit(held_in_[0][pin], chip, high);
}

void ArrayHost::pulse_in(std::size_t chip, std::size_t pin, std::size_t frame, bool high) {
  if (pulsed_in_.empty()) pulsed_in_.resize(window());
  neuron::set_bit(pulsed_in_[frame][pin], chip, high);
}

void ArrayHost::run_window() {
  for (neuron::ChipArray::InPlanes& frame : pulsed_in_) {
    for (std::size_t pin = 0; pin < frame.size(); ++pin) merge_plane(frame[pin], held_in_[0][pin]);
  }
  array_->run(pulsed_in_.empty() ? held_in_ : pulsed_in_, out_);
  pulsed_in_.clear();
  held_in_[0] = {};
  count_pulses();
}

void ArrayHost::count_pulses() {
  // A bit-sliced counter, to which carry-save adders add four frames at a time.
  const auto add_pair = [](std::uint64_t& sum, std::uint64_t a, std::uint64_t b) {
    const std::uint64_t carry = (a & b) | (sum & (a ^ b));
    sum ^= a ^ b;
    return carry;
  };
  const std::size_t digit_count = counts_.size();
  for (std::size_t word = 0; word < counts_[0].size(); ++word) {
    std::array<std::uint64_t, std::bit_width<unsigned>(neuron::Activation::kMaxWindow)> digits{};
    for (std::size_t frame = kStaleFrames; frame < window(); frame += 4) {
      const std::uint64_t first = add_pair(digits[0], out_[frame][word], out_[frame + 1][word]);
      const std::uint64_t second =
          add_pair(digits[0], out_[frame + 2][word], out_[frame + 3][word]);
      std::uint64_t carry = add_pair(digits[1], first, second);
      for (std::size_t digit = 2; digit < digit_count; ++digit)
        carry = add_pair(digits[digit], carry, 0);
    }
    for (std::size_t digit = 0; digit < digit_count; ++digit) counts_[digit][word] = digits[digit];
  }
}

Response ArrayHost::response(std::size_t chip) const {
  int count = 0;
  for (std::size_t digit = 0; digit < counts_.size(); ++digit) {
    count |= neuron::get_bit(counts_[digit], chip) << digit;
  }
  return {neuron::get_bit(out_[kStaleFrames], chip),
          static_cast<float>(count) / (window() - kStaleFrames)};
}

void ArrayHost::steer(std::size_t chip, std::size_t weight, int steps) {
  const std::size_t size = std::abs(steps);
  if (size == 0) return;
  if (moves_.size() < size) moves_.resize(size);
  move_counts_[weight] = std::max(move_counts_[weight], size);
  neuron::ChipArray::Move& last = moves_[size - 1];
  neuron::set_bit((steps > 0 ? last.up : last.down)[weight], chip);
}

void ArrayHost::move() {
  // So far each weight is marked only in the last of its moves.
  for (std::size_t weight = 0; weight < move_counts_.size(); ++weight) {
    for (std::size_t k = std::exchange(move_counts_[weight], 0); k > 1; --k) {
      merge_plane(moves_[k - 2].up[weight], moves_[k - 1].up[weight]);
      merge_plane(moves_[k - 2].down[weight], moves_[k - 1].down[weight]);
    }
  }
  array_->move(moves_, std::max(window(), kMovingFrames));
  moves_.clear();
}

}  // namespace pulsesim::learning
