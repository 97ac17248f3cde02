// The host of an array of chips that learn: it drives In, counts Out and steers UD.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "sim/neuron/board/chip_array.h"

namespace pulsesim::learning {

/// What the host sees of a neuron in one presentation.
struct Response {
  bool pulse = false;  ///< the first that it counted
  float density = 0;   ///< of all that it counted
};

class ArrayHost {
 public:
  static constexpr int kMinWindow = 16;
  static constexpr int kStep = 2;            ///< a weight moves by this many counts at a time
  static constexpr int kMaxSteps = 360;      ///< in one move
  static constexpr int kWeightLimit = 2046;  ///< so that holding a weight never meets a limit stop

  /// Every chip has this window.
  ArrayHost(std::unique_ptr<neuron::ChipArray> array, int window);

  std::size_t window() const { return out_.size(); }

  /// Sets In for the next window, on all of its frames or on one. A pin that is not set is low.
  void hold_in(std::size_t chip, std::size_t pin, bool high);
  void pulse_in(std::size_t chip, std::size_t pin, std::size_t frame, bool high);

  /// Runs one window. The chips gather what is on In, while the host counts the pulses with which
  /// they respond to the window before.
  void run_window();
  Response response(std::size_t chip) const;

  /// Notes up to kMaxSteps steps, up or down, for the next move().
  void steer(std::size_t chip, std::size_t weight, int steps);

  /// The responses in the window after a move mean nothing.
  void move();

 private:
  void count_pulses();

  std::unique_ptr<neuron::ChipArray> array_;
  std::vector<neuron::ChipArray::InPlanes> held_in_{1};
  std::vector<neuron::ChipArray::InPlanes> pulsed_in_;  // empty unless an input pulses
  std::vector<neuron::ChipArray::Plane> out_;
  std::vector<neuron::ChipArray::Plane> counts_;  // a plane for each binary digit
  std::vector<neuron::ChipArray::Move> moves_;
  std::array<std::size_t, neuron::kWeightCount>
      move_counts_{};  // of `moves_` that each weight uses
};

}  // namespace pulsesim::learning
