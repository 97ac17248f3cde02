#include "sim/neuron/selftest/random_pins.h"

#include "sim/neuron/chip/distance_registers.h"
#include "sim/neuron/selftest/chip_host.h"

namespace pulsesim::neuron::selftest {

RandomPins::RandomPins(ChipKind kind, std::uint64_t seed)
    : chip_(get_descriptor(kind)),
      random_(seed),
      max_phase_clocks_(pick<std::uint64_t>({300, 3'000, 3'000, 100'000})) {
  toggles_window_ = chip_.has_activation && max_phase_clocks_ == 3'000 && one_in(2);
  saturates_weights_ = one_in(3);
  const auto queue = [&](int addr, std::uint16_t value) {
    queued_.push_back({static_cast<std::uint8_t>(addr), value});
  };
  const int address_count = chip_.has_activation ? kPoint : kWeightCount;
  for (int addr = 0; addr < address_count; ++addr) queue(addr, draw_word(addr));
  // The distance chip's settings are at the plus chip's addresses, with more indexed entries.
  const int entry_count = chip_.has_center ? distance_registers::kEntryCount : Activation::kPoints;
  for (int index = 0; index < entry_count && chip_.has_activation; ++index) {
    queue(kPoint, draw_word(kPoint));
    queue(kIndex, index);
  }
}

ChipInputs RandomPins::next() {
  if (remaining_clocks_-- == 0) start_phase();
  if (one_in(in_interval_)) pins_.in = draw_bits(in_bias_);
  pins_.ud = one_in(ud_interval_) ? draw_bits(ud_bias_) & kAllWeights : pins_.ud ^ toggling_;

  const std::uint64_t noise = random_();
  pins_.addr = noise & 0x1f;
  pins_.init = noise >> 5 & 0xfff;
  pins_.rw = !loading() && !one_in(write_interval_);
  if (loading()) {
    pins_.addr = queued_.back().addr;
    pins_.init = queued_.back().value;
    queued_.pop_back();
  } else if (!pins_.rw) {
    if (one_in(3)) pins_.addr = pick({kWindow, kGain, kIndex, kPoint, kPoint});
    pins_.init = draw_word(pins_.addr);
  } else if (toggles_window_ && one_in(3)) {
    pins_.rw = false;
    pins_.addr = kWindow;
    pins_.init = pick({0, 0, 9, 10});
  }
  return pins_;
}

void RandomPins::start_phase() {
  remaining_clocks_ = random_.next_below(max_phase_clocks_);
  in_interval_ = pick({1, 1, 12, 200});
  in_bias_ = pick({-4, -1, 0, 0, 0, 1, 4});
  ud_interval_ = pick({1, 1, 50, 3'000});
  ud_bias_ = saturates_weights_ ? 4 : pick({-1, 0, 0, 0, 1});
  toggling_ =
      saturates_weights_ ? 0 : pick({kAllWeights, kAllWeights, draw_bits(0) & kAllWeights, 0U});
  write_interval_ =
      pick<std::uint64_t>({0, 2 + max_phase_clocks_ / 500, 2 + max_phase_clocks_ / 50});
  reset_interval_ = pick<std::uint64_t>({0, 0, max_phase_clocks_ * 4, max_phase_clocks_ / 2});
}

/// Each step of bias halves the share of zeros or, if it is negative, of ones.
std::uint32_t RandomPins::draw_bits(int bias) {
  std::uint32_t word = random_();
  for (; bias > 0; --bias) word |= random_();
  for (; bias < 0; ++bias) word &= random_();
  return word;
}

std::uint16_t RandomPins::draw_word(int addr) {
  const std::uint32_t any = draw_bits(0);
  const std::uint32_t near = (1U << random_.next_below(12)) + random_.next_below(7) - 3;
  std::uint32_t word = pick({any, any, near, ~near});
  if (addr < kWeightCount && saturates_weights_) word = kMaxWeight - random_.next_below(200);
  if (addr == kUsedLow || addr == kUsedHigh) word = draw_bits(pick({-2, 0, 0, 4}));
  // Mostly a window that closes many times in a phase, and a gain that keeps v inside the table.
  if (addr == kWindow && max_phase_clocks_ < 100'000 && !one_in(8))
    word = (any & ~0xfU) | random_.next_below(4);
  if (addr == kWindow && max_phase_clocks_ == 100'000) word = any;
  if (addr == kGain && !one_in(3)) {
    word = chip_.has_center ? distance_registers::encode_gain((1 + any % 64) / 16.0)
                            : any >> 24 >> random_.next_below(6);
  }
  return word & 0xfff;
}

}  // namespace pulsesim::neuron::selftest
