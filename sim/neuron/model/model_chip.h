// The reference model: the chips in plain C++, written from the datasheet and not from the RTL.
// It works in integers, a frame at a time, so that it is unlikely to share a fault with gates.
#pragma once

#include <array>

#include "sim/neuron/chip/devices.h"
#include "sim/neuron/model/sequence.h"

namespace pulsesim::neuron::model {

/// What all chips share: the pins, the PRBS, the weights with their port, and the products.
/// Weights and settings power up at 0.
class Chip : public ChipDevice {
 public:
  void seed(std::uint32_t state) final { seed_ = state; }
  void drive(const ChipInputs& inputs) final;
  bool apply_posedge() final;
  ChipOutputs outputs() const final;

 protected:
  static constexpr int kLastPhase = kFrameClocks - 1;

  /// Clears what Rst clears.
  virtual void reset() = 0;

  /// The edge that ends this clock. The shared parts still show what they were before it.
  virtual void end_clock() = 0;

  /// Called before end_clock(), for settings that are read a bit at a time.
  virtual void sample_settings() {}

  /// On a frame's last clock: the next pulse of weight stream `index`.
  virtual bool encode_weight(int index, int weight) const;

  virtual bool get_out() const = 0;
  virtual bool get_sum_out() const = 0;

  /// The addresses above the weights.
  virtual int read_setting(int /*addr*/) const { return 0; }
  virtual void write_setting(int /*addr*/, int /*word*/) {}

  int get_phase() const { return phase_; }
  bool in_first_frame() const { return first_frame_; }
  bool get_random_bit(int tap_off) const { return prbs_.get_bit(kTapOffs[tap_off]); }

  /// On a frame's last clock, the number that a tap-off has produced during that frame.
  int get_random_number(int tap_off) const { return prbs_.get_number(kTapOffs[tap_off]); }

  std::uint16_t get_in() const { return pins_.in; }
  std::uint32_t get_streams() const { return streams_; }

  /// Bit j is product j.
  std::uint32_t get_products() const { return streams_ ^ static_cast<std::uint16_t>(~pins_.in); }

 private:
  void end_frame();
  void move_weights();

  ChipInputs pins_;
  std::uint32_t seed_ = (1U << 27) - 1;
  Sequence prbs_{kChipFeedback};
  int phase_ = 0;
  bool first_frame_ = true;
  std::array<int, kWeightCount> weights_{};
  std::array<int, kWeightCount> encoded_weights_{};  // at the end of the last frame
  std::uint32_t streams_ = 0;
  std::uint16_t read_register_ = 0;
};

}  // namespace pulsesim::neuron::model
