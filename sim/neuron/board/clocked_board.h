// A board that is simulated clock by clock in a plain loop, with the devices of any factory.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "sim/neuron/board/job.h"
#include "sim/neuron/chip/devices.h"

namespace pulsesim::neuron {

class ClockedBoard {
 public:
  /// Both must outlive the board.
  ClockedBoard(const Job& job, DeviceFactory& factory);

  /// Restarts at the first clock of loading, with this pattern on the input encoders.
  void start(std::size_t pattern);

  /// The first half of a clock: the clock is low and the inputs change.
  void drive();

  /// The second half: the rising edge, which ends this clock.
  void apply_posedge();

  /// Makes the other chips read `pulse` from this instance, until its own Out next changes.
  void force_pulse(std::size_t instance, bool pulse);

  std::int64_t clock() const { return clock_; }
  bool finished() const { return clock_ >= end_clock_; }

  /// The pulse on an encoder or, after the inverter, on a chip. Numbered as
  /// ChipInstance::sources.
  bool pulse(std::size_t source) const { return pulses_[source] != 0; }

  /// The high pulses counted so far in this pattern: [instance * batch_count + batch].
  const Counts& counts() const { return counts_; }

 private:
  struct ChipState {
    std::unique_ptr<ChipDevice> device;
    std::array<ChipInputs, 2> hold_pins;  // on even and odd clocks, after loading
    bool out = false;
  };

  void count_pulses();
  void propagate_pulses();

  const Job& job_;
  std::vector<std::unique_ptr<EncoderDevice>> encoders_;
  std::vector<ChipState> chips_;
  std::unique_ptr<InverterDevice> inverters_;
  std::vector<std::uint8_t> pulses_;
  Counts counts_;
  std::size_t pattern_ = 0;
  std::int64_t clock_ = 0;
  std::int64_t next_count_clock_ = 0;
  std::int64_t end_clock_;
  bool has_forced_change_ = false;
};

}  // namespace pulsesim::neuron
