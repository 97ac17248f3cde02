// The interfaces through which a clock-by-clock engine drives the devices of a board.
#pragma once

#include <cstdint>
#include <memory>

#include "sim/neuron/chip/chip.h"

namespace pulsesim::neuron {

struct ChipInputs {
  bool rst_n = true;
  bool rw = true;  ///< low writes
  std::uint8_t addr = 0;
  std::uint16_t init = 0;
  std::uint16_t in = 0;
  std::uint32_t ud = 0;
};

/// Aligned so as to be returned in memory: packing it into registers stalls on store forwarding.
struct alignas(32) ChipOutputs {
  std::uint16_t init = 0;
  bool init_oe = false;
  bool out = false;
  bool sum = false;
  std::uint32_t wght = 0;
};

/// A device with a PRBS and a clock.
class ClockedDevice {
 public:
  virtual ~ClockedDevice() = default;

  /// Chooses the state that the PRBS takes from the next reset.
  virtual void seed(std::uint32_t state) = 0;

  /// Takes the clock high, and returns the device's output pulse after that edge.
  virtual bool apply_posedge() = 0;
};

/// Any chip of pn_any_chip. apply_posedge() returns the Out pin.
class ChipDevice : public ClockedDevice {
 public:
  /// Takes the clock low and drives the inputs. It may be called again before apply_posedge().
  virtual void drive(const ChipInputs& inputs) = 0;
  virtual ChipOutputs outputs() const = 0;
};

/// pn_input_encoder.
class EncoderDevice : public ClockedDevice {
 public:
  virtual void drive(bool rst_n, std::uint16_t level) = 0;
};

/// pn_inverters.
class InverterDevice {
 public:
  virtual ~InverterDevice() = default;
  virtual std::uint16_t in(std::uint16_t sources, std::uint16_t invert) = 0;
  virtual bool pulse(bool out, bool invert) = 0;
};

/// Creates the devices of one board, in the board's order. It outlives them.
class DeviceFactory {
 public:
  virtual ~DeviceFactory() = default;
  virtual std::unique_ptr<ChipDevice> create_chip(ChipKind kind) = 0;
  virtual std::unique_ptr<EncoderDevice> create_encoder() = 0;

  /// An encoder of EncoderKind::kShared.
  virtual std::unique_ptr<EncoderDevice> create_shared_encoder() = 0;

  virtual std::unique_ptr<InverterDevice> create_inverters() = 0;
};

}  // namespace pulsesim::neuron
