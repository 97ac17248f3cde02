// Three routines in the thesis's manner for what only the plus chip has.
#include <algorithm>

#include "sim/neuron/selftest/chip_host.h"

namespace pulsesim::neuron::selftest {
namespace {

constexpr std::uint32_t kBiasBit = 1U << kFanIn;

void use_inputs(ChipHost& host, std::uint16_t used) {
  host.write(kUsedLow, used);
  host.write(kUsedHigh, used >> 12);
}

}  // namespace

void check_setting_masks(ChipHost& host, std::span<const int> masks, int flip) {
  for (int addr = kUsedLow; addr < 32; ++addr) {
    if (addr != kPoint) host.write(addr, get_test_word(addr) ^ flip);
  }
  for (int addr = kUsedLow; addr < 32; ++addr) {
    if (addr == kPoint) continue;
    const int word = get_test_word(addr) ^ flip;
    host.expect_read(addr, addr < kPoint ? word & masks[addr - kUsedLow] : 0,
                     "after writing " + std::to_string(word));
  }
}

void test_settings(ChipHost& host) {
  constexpr std::array<int, kPoint - kUsedLow> kMasks = {0xfff, 0xf, 0xf, 0xff, 0x1f};
  for (const int flip : {0, 0xfff}) {
    const auto word = [flip](int k) { return get_test_word(k) ^ flip; };
    for (int index = 0; index < 32; ++index) {
      host.write(kIndex, index);
      host.write(kPoint, word(index));
    }
    for (int index = 0; index < 32; ++index) {
      host.write(kIndex, index);
      host.expect_read(kPoint, index < Activation::kPoints ? word(index) : 0,
                       "at index " + std::to_string(index));
    }
    check_setting_masks(host, kMasks, flip);
  }
}

void test_counted_sum(ChipHost& host) {
  hold_products(host, kBiasBit);
  host.clock(2 * kFrameClocks);
  for (int used = 0; used <= kFanIn; ++used) {
    use_inputs(host, (1U << used) - 1);
    for (int high = 0; high <= used; ++high) {
      // The unused inputs would give the opposite result.
      const bool positive = 1 + high > used - high;
      host.set_in(((1U << high) - 1) | (positive ? 0 : kAllInputs << used));
      host.report.readings.push_back(
          {"SumOut with " + std::to_string(high) + " of " + std::to_string(used) + " inputs high",
           positive ? 1 : 0, static_cast<int>(host.count_pulses(kFrameClocks, 0, 1).sum)});
    }
  }
}

void test_activation(ChipHost& host) {
  // At a gain of 4/64 each product moves v by a half. With an even number of inputs, v therefore
  // falls midway between two points of the table, and with an odd number on one.
  Neuron neuron = make_uniform_neuron(0);
  neuron.activation.window = Activation::kMinWindow;
  neuron.activation.gain = 4;
  const Activation::Table& table = neuron.activation.table;
  host.load(neuron);
  for (const int used : {15, 16}) {
    use_inputs(host, (1U << used) - 1);
    for (int high = 0; high <= used; ++high) {
      hold_products(host, kBiasBit | ((1U << high) - 1));
      const int halves = std::clamp(16 + 1 + high - (used - high), 0, 32);  // 2 (v + 8)
      const double p = (table[halves / 2] + table[(halves + 1) / 2]) / 2.0 / kFullLevel;
      const PulseCounts counts = host.count_pulses(kFrameClocks, 14, host.get_run_length() / 4);
      host.report.densities.push_back(
          {"Out with " + std::to_string(high) + " of " + std::to_string(used) + " inputs high",
           counts.out, counts.pulse_count, p, 1.0 / kFullLevel});
    }
  }
}

}  // namespace pulsesim::neuron::selftest
