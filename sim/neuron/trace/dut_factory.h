// The board's devices as Duts: slower than the Verilated factory's, but every inner signal can be
// traced. A testbench on these devices writes a trace when PULSESIM_WAVES is set.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "sim/logic/dut/dut.h"
#include "sim/neuron/chip/devices.h"

namespace pulsesim::neuron {

class DutFactory final : public DeviceFactory {
 public:
  std::unique_ptr<ChipDevice> create_chip(ChipKind kind) override;
  std::unique_ptr<EncoderDevice> create_encoder() override;
  std::unique_ptr<EncoderDevice> create_shared_encoder() override;
  std::unique_ptr<InverterDevice> create_inverters() override;

  /// The Dut behind chip or encoder `index`, created on first use.
  logic::Dut& get_chip_dut(std::size_t index, ChipKind kind);
  logic::Dut& get_encoder_dut(std::size_t index, EncoderKind kind);

  /// The devices that are created next reuse the same Duts, from the first.
  void rewind() { chip_count_ = encoder_count_ = 0; }

 private:
  logic::Dut& get_dut(const std::string& module, std::size_t index);

  std::map<std::pair<std::string, std::size_t>, std::unique_ptr<logic::Dut>> duts_;
  std::size_t chip_count_ = 0;
  std::size_t encoder_count_ = 0;
};

}  // namespace pulsesim::neuron
