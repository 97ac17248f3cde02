// The distance chip: distance terms and a floating-point gain, before the window and the table.
#include "sim/neuron/model/model_distance.h"

#include <algorithm>
#include <cstdlib>

#include "sim/neuron/chip/distance_registers.h"
#include "sim/neuron/model/windowed_chip.h"

namespace pulsesim::neuron::model {
namespace {

namespace registers = distance_registers;

class DistanceChip final : public WindowedChip {
  int read_setting(int addr) const override {
    const int index = settings_[registers::kIndex];
    if (addr == registers::kEntry && index < registers::kEntryCount) return entries_[index];
    return addr < registers::kEntry ? settings_[addr] : 0;
  }

  void write_setting(int addr, int word) override {
    constexpr std::array kWidths = {12, 4, 5, 12, 6};
    int& index = settings_[registers::kIndex];
    if (addr < registers::kEntry) {
      settings_[addr] = word % (1 << kWidths[addr - registers::kUsedLow]);
    } else if (addr == registers::kEntry) {
      if (index < registers::kEntryCount) entries_[index] = word;
      index = (index + 1) % 64;
    }
  }

  int get_window_setting() const override { return settings_[registers::kMode] % 16; }
  int get_point(int index) const override { return entries_[index]; }

  bool encode_weight(int /*index*/, int weight) const override {
    return weight + 2048 > get_random_number(1);
  }

  void reset() override {
    WindowedChip::reset();
    inputs_ = {};
  }

  /// Bit 11 - p of a scale is read on clock p of a frame.
  void sample_settings() override {
    for (int pin = 0; pin < kFanIn; ++pin) {
      const int bit = 1 << (kLastPhase - get_phase());
      int& scale = inputs_[pin].scale;
      scale = (scale & ~bit) | (entries_[registers::kFirstScaleEntry + pin] & bit);
    }
  }

  int count_frame() override {
    const int used = settings_[registers::kUsedLow] | settings_[registers::kUsedHigh] << 12;
    const bool manhattan = (settings_[registers::kMode] & registers::kManhattanBit) != 0;
    int sum = 0;
    for (int pin = 0; pin < kFanIn; ++pin) {
      InputState& input = inputs_[pin];
      const int difference = (get_in() >> pin & 1) - static_cast<int>(get_streams() >> pin & 1);
      if ((used >> pin & 1) != 0 && input.scale_pulse) {
        sum += manhattan ? std::abs(difference) : difference * input.difference;
      }
      input.difference = difference;
      input.scale_pulse = !in_first_frame() && input.scale >= get_random_number(2 + pin);
    }
    return sum;
  }

  int advance_gain(int window_total) override {
    const int gain = settings_[registers::kGain];
    if (get_phase() == 3) {
      // An 18-bit two's complement number. Only a window shortened while open can overflow it.
      const int mean = floor_divide(1024 * window_total, get_group_count());
      mean_ = mean - (1 << 18) * floor_divide(mean + (1 << 17), 1 << 18);
    } else if (get_phase() == 4) {
      mean_ = std::clamp<long>(mean_ * (1L << gain / 256) / 2048, 0, 32'767);
    } else if (get_phase() == 5) {
      position_ = (mean_ * (gain % 256) + 128) / 256;
    }
    return position_;
  }

  struct InputState {
    int difference = 0;  // In minus the center stream, in the last frame
    int scale = 0;       // as read during this frame
    bool scale_pulse = false;
  };

  std::array<int, registers::kEntry> settings_{};  // by address
  std::array<int, registers::kEntryCount> entries_{};
  std::array<InputState, kFanIn> inputs_{};
  int mean_ = 0;
  int position_ = 0;
};

}  // namespace

std::unique_ptr<ChipDevice> make_distance_chip() { return std::make_unique<DistanceChip>(); }

}  // namespace pulsesim::neuron::model
