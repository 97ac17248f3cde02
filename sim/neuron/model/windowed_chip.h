// The part of the reference model that the plus and distance chips share: the window, the table
// and the output encoder.
#pragma once

#include "sim/neuron/model/model_chip.h"

namespace pulsesim::neuron::model {

[[nodiscard]] constexpr int floor_divide(int dividend, int divisor) {
  return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}

class WindowedChip : public Chip {
 protected:
  /// On the last clock of a frame: the sum that the frame adds to the window.
  virtual int count_frame() = 0;

  /// On each clock before clock 7 of the frame after a window: advances the gain pipeline. The
  /// result of the call on clock 6 is the table position, in 32nds of a segment.
  virtual int advance_gain(int window_total) = 0;

  /// The window setting, which is log2 of the number of four-frame groups.
  virtual int get_window_setting() const = 0;
  virtual int get_point(int index) const = 0;

  int get_group_count() const;
  void reset() override { state_ = {}; }

 private:
  struct State {
    int sum = 0;
    int frame_count = 0;  // in this window
    int total = 0;
    bool closed = false;  // a window closed with the last frame
    int closed_total = 0;
    int position = 0;
    int level = 0;
    int encoded_level = 0;  // the level at the end of the last frame
    bool out = false;
  };

  bool get_out() const final { return state_.out; }
  bool get_sum_out() const final { return state_.sum > 0; }
  void end_clock() final;
  void accumulate_frame();

  State state_;
};

}  // namespace pulsesim::neuron::model
