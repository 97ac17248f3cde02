// A decorator for any DeviceFactory that copies each chip's pins to where a trace can probe them.
#pragma once

#include <vector>

#include "sim/logic/trace/probe.h"
#include "sim/neuron/chip/devices.h"

namespace pulsesim::neuron {

struct ChipPins {
  ChipInputs inputs;
  ChipOutputs outputs;
  std::uint16_t init = 0;  ///< the bidirectional bus, whoever drives it

  /// Under the thesis's names, without the clock and the reset.
  std::vector<logic::Probe> get_probes(const std::string& scope, logic::Probe::View view) const;
};

class ProbedFactory final : public DeviceFactory {
 public:
  /// Chip k shows its pins in pins[k]. Both must outlive the devices.
  ProbedFactory(DeviceFactory& factory, std::vector<ChipPins>& pins)
      : factory_(factory), pins_(pins) {}

  std::unique_ptr<ChipDevice> create_chip(ChipKind kind) override;
  std::unique_ptr<EncoderDevice> create_encoder() override { return factory_.create_encoder(); }
  std::unique_ptr<EncoderDevice> create_shared_encoder() override {
    return factory_.create_shared_encoder();
  }
  std::unique_ptr<InverterDevice> create_inverters() override {
    return factory_.create_inverters();
  }

 private:
  DeviceFactory& factory_;
  std::vector<ChipPins>& pins_;
  std::size_t chip_count_ = 0;
};

}  // namespace pulsesim::neuron
