// The test program's sections for the plus chip. Its arithmetic is observable only as Out, one
// comparison a frame. So each window ends with settings that put the level on the random number, or
// one above it, and the smallest error has an even chance of changing the pulse.
#include <algorithm>
#include <bit>
#include <optional>

#include "sim/neuron/faults/tester.h"

namespace pulsesim::neuron {
namespace {

constexpr int kMaxWindowSetting = 10;
constexpr int kGroupFrames = Activation::kMinWindow;

/// The settings with which the chip computes one window's level.
struct TableTarget {
  int window = 0;
  int gain = 0;
  int position = 0;
};

/// Picks a scale and a gain that land inside the table, where possible next to a rounding step.
TableTarget choose_table_target(Tester& tester, int total) {
  TableTarget best;
  int best_distance = 1000;
  const int window = tester.draw_below(kMaxWindowSetting + 2);
  const int mean = static_cast<std::int16_t>(256 * total >> std::min(window, kMaxWindowSetting));
  for (int attempt_count = 1 << tester.draw_below(7); attempt_count > 0; --attempt_count) {
    const int gain = tester.draw_below(2 << std::min(tester.draw_below(16), 7));
    const int rounded = mean * gain + 128;
    const int position = 256 + (rounded >> 8);
    const bool inside = position >= 0 && position < 512;
    const int distance = inside ? std::min(rounded & 255, ~rounded & 255) : 256;
    if (distance >= best_distance) continue;
    best_distance = distance;
    best = {window, gain, std::clamp(position, 0, 511)};
  }
  return best;
}

/// Takes the frame after a window up to its clock 6.
void set_target_level(Tester& tester, int total) {
  const TableTarget target = choose_table_target(tester, total);
  const int level = std::min(tester.predict_random_number(1) + tester.draw_below(2), 4095);
  int left = 0;
  int slope = 0;
  do {
    const int max_slope = 1 << std::min(tester.draw_below(24), 12);
    slope = tester.draw_below(2 * max_slope) - max_slope;
    left = level - (slope * (target.position % 32) >> 5);
  } while (std::min(left, left + slope) < 0 || std::max(left, left + slope) > 4095);

  tester.write(kWindow, target.window);
  tester.write(kGain, target.gain);
  for (const int end : {0, 1}) {
    tester.write(kIndex, target.position / 32 + end);
    tester.write(kPoint, left + end * slope);
  }
}

/// Runs windows one after the other, and keeps the chip's total.
class WindowDriver {
 public:
  explicit WindowDriver(Tester& tester) : tester_(tester) {
    tester.saturate_weights();
    tester.reset();
  }

  /// A window of this many groups, in which each In pin is high so many times in 16. With
  /// `setting` the chip closes it by itself; otherwise it is held open, then cut off.
  void run(int group_count, int sixteenths, std::optional<int> setting = std::nullopt) {
    const unsigned used =
        tester_.draw_below(2) == 0 ? selftest::kAllInputs : tester_.draw_below(1 << kFanIn);
    set_target_level(tester_, total_);
    tester_.write(kUsedLow, used);
    tester_.write(kUsedHigh, used >> 12);
    tester_.write(kWindow, setting.value_or(kMaxWindowSetting));
    total_ = 0;
    for (int frame_count = group_count * kGroupFrames; frame_count > 0; --frame_count) {
      tester_.pins.in = 0;
      for (int j = 0; j < kFanIn; ++j)
        tester_.pins.in |= (tester_.draw_below(16) < sixteenths ? 1 : 0) << j;
      if (frame_count == 1 && !setting) tester_.write(kWindow, 0);
      tester_.run_clock();
      tester_.finish_frame();
      total_ += 1 + 2 * std::popcount(tester_.pins.in & used) - std::popcount(used);
    }
  }

 private:
  Tester& tester_;
  int total_ = 0;
};

void exercise_settings(Tester& tester) {
  for (int round = 0; round < 1500; ++round) {
    tester.pins.in = tester.draw_below(1 << kFanIn);
    tester.write(kIndex, tester.draw_below(32));
    tester.write(tester.draw_below(2) == 0 ? int{kPoint} : tester.draw_below(32),
                 tester.draw_below(4096));
    tester.read(kUsedLow + tester.draw_below(32 - kUsedLow));
    tester.write(kIndex, tester.draw_below(32));
    tester.read(kPoint);
  }
}

void exercise_activation(Tester& tester) {
  WindowDriver windows(tester);
  for (int round = 0; round < 5000; ++round) {
    windows.run(round % 16 == 0 ? 1 + tester.draw_below(32) : 1, tester.draw_below(17));
  }
}

void exercise_windows(Tester& tester) {
  WindowDriver windows(tester);
  for (int setting = 0; setting < 16; ++setting) {
    const int group_count = 1 << std::min(setting, kMaxWindowSetting);
    for (int round = 0; round < std::clamp(1024 / group_count, 1, 16); ++round) {
      windows.run(group_count,
                  setting >= kMaxWindowSetting ? setting % 2 * 16 : tester.draw_below(17), setting);
    }
  }
  windows.run(1, 8);
}

}  // namespace

std::vector<ProgramSection> get_program_plus() {
  return {{"settings", exercise_settings},
          {"activation", exercise_activation},
          {"windows", exercise_windows}};
}

}  // namespace pulsesim::neuron
