// Records a chip's test vectors. It tracks the chip's PRBS, so a test can predict random numbers.
#pragma once

#include "sim/neuron/faults/chip_stimuli.h"
#include "sim/neuron/model/sequence.h"
#include "sim/neuron/selftest/chip_host.h"
#include "sim/support/random.h"

namespace pulsesim::neuron {

class Tester {
 public:
  Tester(const faults::Circuit& circuit, faults::Stimulus& stimulus, std::uint64_t seed)
      : ports_(circuit), stimulus_(stimulus), random_(seed) {}

  void run_clock() {
    ports_.append_cycle(stimulus_, pins);
    if (pins.rst_n) {
      sequence_.step();
      frame_clock_ = (frame_clock_ + 1) % kFrameClocks;
    } else {
      sequence_.restart((1U << 27) - 1);
      frame_clock_ = 0;
    }
  }

  void write(int addr, int value) {
    pins.rw = false;
    pins.addr = addr;
    pins.init = value & 0xfff;
    run_clock();
    pins.rw = true;
  }

  void read(int addr) {
    pins.addr = addr;
    run_clock();
  }

  void reset() {
    pins.rst_n = false;
    run_clock();
    pins.rst_n = true;
  }

  int get_frame_clock() const { return frame_clock_; }

  void finish_frame() {
    while (frame_clock_ != 0) run_clock();
  }

  /// The number that the encoder on this tap-off will compare with in the next frame.
  int predict_random_number(int tap_off) const {
    model::Sequence ahead = sequence_;
    for (int clock = frame_clock_; clock < 2 * kFrameClocks - 1; ++clock) ahead.step();
    return ahead.get_number(model::kTapOffs[tap_off]);
  }

  /// Makes every weight stream constantly high, so that each product is its In pin.
  void saturate_weights() {
    pins.ud = selftest::kAllWeights;
    for (int j = 0; j < kWeightCount; ++j) write(j, kMaxWeight);
  }

  /// The program's own random numbers, from 0 to bound - 1.
  int draw_below(int bound) { return static_cast<int>(random_.next_below(bound)); }

  ChipInputs pins;

 private:
  ChipPortMap ports_;
  faults::Stimulus& stimulus_;
  SplitMix random_;
  model::Sequence sequence_{model::kChipFeedback};
  int frame_clock_ = 0;
};

/// A file program_NAME.cpp may define `std::vector<ProgramSection> get_program_NAME()`: the tests
/// of the logic that is particular to the chip NAME. They follow the tests that all chips share.
struct ProgramSection {
  const char* name;
  void (*record)(Tester& tester);
};

}  // namespace pulsesim::neuron
