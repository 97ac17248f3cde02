#include "sim/neuron/model/windowed_chip.h"

#include <algorithm>

namespace pulsesim::neuron::model {

int WindowedChip::get_group_count() const { return 1 << std::min(get_window_setting(), 10); }

void WindowedChip::end_clock() {
  constexpr int kTableClock = 7;
  if (get_phase() == kLastPhase) {
    state_.out = state_.encoded_level > get_random_number(1);
    state_.encoded_level = state_.level;
    accumulate_frame();
  } else if (state_.closed && get_phase() < kTableClock) {
    state_.position = std::clamp(advance_gain(state_.closed_total), 0, 511);
  } else if (state_.closed && get_phase() == kTableClock) {
    const int left = get_point(state_.position / 32);
    const int right = get_point(state_.position / 32 + 1);
    state_.level = left + floor_divide((right - left) * (state_.position % 32), 32);
  }
}

void WindowedChip::accumulate_frame() {
  state_.sum = count_frame();
  state_.total += state_.sum;
  state_.closed = ++state_.frame_count % (4 * get_group_count()) == 0;
  if (state_.closed) {
    state_.closed_total = state_.total;
    state_.total = state_.frame_count = 0;
  }
}

}  // namespace pulsesim::neuron::model
