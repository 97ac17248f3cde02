// The test program's sections for the distance chip. SumOut shows its terms. Its arithmetic is
// observable only as Out, so each window ends with table points that put the level on the next
// random number, or one above it.
#include <algorithm>
#include <bit>

#include "sim/neuron/chip/distance_registers.h"
#include "sim/neuron/faults/tester.h"

namespace pulsesim::neuron {
namespace {

namespace registers = distance_registers;

constexpr int kLongestWindowSetting = 10;

void write_used_inputs(Tester& tester, unsigned used) {
  tester.write(registers::kUsedLow, used);
  tester.write(registers::kUsedHigh, used >> 12);
}

void exercise_entries(Tester& tester) {
  for (int round = 0; round < 3000; ++round) {
    tester.write(registers::kIndex, tester.draw_below(64));
    tester.write(tester.draw_below(2) == 0 ? int{registers::kEntry} : tester.draw_below(32),
                 tester.draw_below(4096));
    tester.read(registers::kUsedLow + tester.draw_below(32 - registers::kUsedLow));
    tester.write(registers::kIndex, tester.draw_below(64));
    tester.read(registers::kEntry);
  }
}

/// Each center reaches its encoder on the shared random number, or one above it.
void exercise_centers(Tester& tester) {
  tester.pins.ud = selftest::kAllWeights;
  for (int round = 0; round < 600; ++round) {
    tester.finish_frame();
    const int threshold = tester.predict_random_number(1) + kMinWeight;
    for (int steps = kFrameClocks - 2; steps >= 0; --steps) {  // that the weight has yet to count
      tester.write(tester.draw_below(kWeightCount), threshold + tester.draw_below(2) - steps);
    }
  }
}

/// One input at a time, with its scale next to the random number that it will meet.
void exercise_scales(Tester& tester) {
  tester.pins.in = selftest::kAllInputs;
  tester.pins.ud = 0;
  tester.write(registers::kMode, registers::kManhattanBit);
  for (int pin = 0; pin < kFanIn; ++pin) {
    tester.write(pin, kMinWeight);
    write_used_inputs(tester, 1U << pin);
    for (int round = 0; round < 200; ++round) {
      tester.finish_frame();
      while (tester.get_frame_clock() < kFrameClocks - 2) tester.run_clock();
      tester.write(registers::kIndex, registers::kFirstScaleEntry + pin);
      tester.write(registers::kEntry, tester.predict_random_number(2 + pin) - tester.draw_below(2));
      tester.run_clock();
    }
  }
}

/// Random centers and inputs give terms of both signs, whose sum is near zero.
void exercise_terms(Tester& tester) {
  tester.write(registers::kIndex, registers::kFirstScaleEntry);
  for (int pin = 0; pin < kFanIn; ++pin) tester.write(registers::kEntry, 4095);
  for (int round = 0; round < 4000; ++round) {
    const int used = tester.draw_below(1 << kFanIn);
    write_used_inputs(tester, round % 2 == 0 ? selftest::kAllInputs : used);
    tester.write(registers::kMode, round % 8 == 1 ? registers::kManhattanBit : 0);
    tester.pins.ud = round % 2 == 0 ? selftest::kAllWeights : 0;
    tester.write(round % kFanIn, 0);
    tester.pins.in = tester.draw_below(1 << kFanIn);
    tester.finish_frame();
  }
}

/// In the frame after a window whose total is `total`, sets the window, the gain and two points.
void target_distance_level(Tester& tester, int total) {
  const int window = tester.draw_below(kLongestWindowSetting + 1);
  const int mean = (1024 * total >> window) & 0x3ffff;
  int gain = 0;
  int position = 0;
  for (int attempt = tester.draw_below(12); attempt >= 0; --attempt) {
    gain = tester.draw_below(4096);
    const int shifted = mean >= 1 << 17 ? 0 : std::min(16 * mean >> (15 - gain / 256), 32'767);
    position = std::min((shifted * (gain % 256) + 128) / 256, 511);
    if (position > 0 && position < 511) break;
  }
  const int level = tester.predict_random_number(1) + tester.draw_below(2);
  const int offset = position % 32;
  int rise = tester.draw_below(8191) - 4095;
  const auto get_left = [&] { return std::min(level, 4095) - (rise * offset >> 5); };
  while (((get_left() | (get_left() + rise)) & ~0xfff) != 0) rise /= 2;

  tester.write(registers::kMode, registers::kManhattanBit | window);
  tester.write(registers::kGain, gain);
  tester.write(registers::kIndex, position / 32);
  tester.write(registers::kEntry, get_left());
  tester.write(registers::kEntry, get_left() + rise);
}

/// With the centers at 0 and full scales, a frame's Manhattan sum is the number of high inputs.
void exercise_gain(Tester& tester) {
  tester.pins.ud = 0;
  for (int pin = 0; pin < kFanIn; ++pin) tester.write(pin, kMinWeight);
  tester.write(registers::kIndex, registers::kFirstScaleEntry);
  for (int pin = 0; pin < kFanIn; ++pin) tester.write(registers::kEntry, 4095);
  write_used_inputs(tester, selftest::kAllInputs);
  tester.reset();
  for (int round = 0, total = 0; round < 5000; ++round) {
    target_distance_level(tester, total);
    // The first rounds take each window setting to its own end; the others are cut short.
    const bool closes_itself = round < 2 * (kLongestWindowSetting + 1);
    const int setting = closes_itself ? round / 2 : kLongestWindowSetting;
    tester.write(registers::kMode, registers::kManhattanBit | setting);
    const int group_count =
        closes_itself ? 1 << setting : 1 + (round % 16 == 0 ? tester.draw_below(32) : 0);
    const int fixed_bits =
        round % 2 == 0 ? 0 : tester.draw_below(1 << kFanIn) | (closes_itself ? 0xffff : 0);
    total = 0;
    for (int frame = group_count * Activation::kMinWindow; frame > 0; --frame) {
      tester.pins.in = tester.draw_below(1 << kFanIn) | fixed_bits;
      total += std::popcount(tester.pins.in);
      if (frame == 1 && !closes_itself) tester.write(registers::kMode, registers::kManhattanBit);
      tester.run_clock();
      tester.finish_frame();
    }
  }
}

}  // namespace

std::vector<ProgramSection> get_program_distance() {
  return {{"entries", exercise_entries},
          {"centers", exercise_centers},
          {"scales", exercise_scales},
          {"terms", exercise_terms},
          {"gain", exercise_gain}};
}

}  // namespace pulsesim::neuron
