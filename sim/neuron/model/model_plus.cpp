// The plus chip: counted products and a gain, before the window and the table.
#include "sim/neuron/model/model_plus.h"

#include <bit>

#include "sim/neuron/chip/plus_registers.h"
#include "sim/neuron/model/windowed_chip.h"

namespace pulsesim::neuron::model {
namespace {

class PlusChip final : public WindowedChip {
  int read_setting(int addr) const override {
    if (addr == kPoint && settings_[kIndex] < Activation::kPoints) return table_[settings_[kIndex]];
    return addr < kPoint ? settings_[addr] : 0;
  }

  void write_setting(int addr, int word) override {
    constexpr std::array<int, kPoint - kUsedLow> kWidths = {12, 4, 4, 8, 5};
    if (addr == kPoint && settings_[kIndex] < Activation::kPoints) table_[settings_[kIndex]] = word;
    if (addr < kPoint) settings_[addr] = word % (1 << kWidths[addr - kUsedLow]);
  }

  int get_window_setting() const override { return settings_[kWindow]; }
  int get_point(int index) const override { return table_[index]; }

  int count_frame() override {
    const std::uint32_t used = settings_[kUsedLow] | settings_[kUsedHigh] << 12 | 1 << kFanIn;
    return std::popcount(get_products() & used) - std::popcount(~get_products() & used);
  }

  int advance_gain(int window_total) override {
    if (get_phase() == 4) {
      mean_ = static_cast<std::int16_t>(floor_divide(256 * window_total, get_group_count()));
    } else if (get_phase() == 5) {
      position_ = 256 + floor_divide(mean_ * settings_[kGain] + 128, 256);
    }
    return position_;
  }

  std::array<int, kPoint> settings_{};  // by address
  std::array<int, Activation::kPoints> table_{};
  int mean_ = 0;
  int position_ = 0;
};

}  // namespace

std::unique_ptr<ChipDevice> make_plus_chip() { return std::make_unique<PlusChip>(); }

}  // namespace pulsesim::neuron::model
