// Random activity on a chip's inputs. It comes in phases, each with its own distribution, because
// uniform noise would never hold a weight at a limit or leave a long window undisturbed.
#pragma once

#include <vector>

#include "sim/neuron/board/board.h"
#include "sim/neuron/chip/devices.h"
#include "sim/support/random.h"

namespace pulsesim::neuron::selftest {

class RandomPins {
 public:
  RandomPins(ChipKind kind, std::uint64_t seed);

  /// The inputs for the next clock. Rst is high in all of them while it is loading.
  ChipInputs next();

  /// The first clocks write every weight and setting.
  bool loading() const { return !queued_.empty(); }

  /// True about once in this many calls, and never for 0.
  bool one_in(std::uint64_t calls) { return calls != 0 && random_.next_below(calls) == 0; }

  /// The mean clocks between resets in this phase, or 0 for none.
  std::uint64_t get_reset_interval() const { return reset_interval_; }

 private:
  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[random_.next_below(choices.size())];
  }

  void start_phase();
  std::uint32_t draw_bits(int bias);
  std::uint16_t draw_word(int addr);

  const ChipDescriptor& chip_;
  SplitMix random_;
  std::vector<RegisterWrite> queued_;  // the last one first
  ChipInputs pins_;
  std::uint64_t max_phase_clocks_;  // the length of the longest phase

  // The phase.
  std::uint64_t remaining_clocks_ = 0;
  std::uint64_t in_interval_ = 0, ud_interval_ = 0, write_interval_ = 0, reset_interval_ = 0;
  int in_bias_ = 0, ud_bias_ = 0;
  std::uint32_t toggling_ = 0;
  // A short window that is lengthened as it closes gives the mean its lowest bits, which otherwise
  // take thousands of frames.
  bool toggles_window_ = false;
  bool saturates_weights_ = false;  // all weights near one limit, so that the products follow In
};

}  // namespace pulsesim::neuron::selftest
