// The neuron chip as a SystemC module.
#pragma once

#include <cstdint>
#include <memory>
#include <systemc>

#include "sim/neuron/chip/devices.h"

namespace pulsesim {

using neuron::Activation;
using neuron::ChipDevice;
using neuron::ChipInputs;
using neuron::ChipKind;
using neuron::ChipOutputs;

/// The Verilated RTL behind the chip's pins. Buses are plain integers, bit 0 lowest; bits beyond a
/// bus's width are ignored.
class ChipModule : public sc_core::sc_module {
 public:
  sc_core::sc_in<bool> clk{"clk"};
  sc_core::sc_in<bool> rst_n{"rst_n"};
  sc_core::sc_in<bool> rw{"rw"};  ///< low writes
  sc_core::sc_in<std::uint32_t> addr{"addr"};
  sc_core::sc_in<std::uint32_t> init_in{"init_in"};
  sc_core::sc_in<std::uint32_t> in{"in"};
  sc_core::sc_in<std::uint32_t> ud{"ud"};
  sc_core::sc_out<std::uint32_t> init_out{"init_out"};
  sc_core::sc_out<bool> init_oe{"init_oe"};
  sc_core::sc_out<bool> out{"out"};
  sc_core::sc_out<bool> sum_out{"sum_out"};
  sc_core::sc_out<std::uint32_t> out_wght{"out_wght"};

  explicit ChipModule(const sc_core::sc_module_name& name, ChipKind kind = ChipKind::k1995);

  /// With any other model of the chip behind the pins.
  ChipModule(const sc_core::sc_module_name& name, std::unique_ptr<ChipDevice> device);

  /// Chooses the 27-bit state, not zero, that the PRBS takes from the next reset.
  void seed(std::uint32_t state) { device_->seed(state); }

 private:
  SC_HAS_PROCESS(ChipModule);

  void evaluate();

  std::unique_ptr<ChipDevice> device_;
};

/// One signal for each of a chip's pins.
struct ChipSignals {
  sc_core::sc_signal<bool> clk, rst_n, rw, init_oe, out, sum_out;
  sc_core::sc_signal<std::uint32_t> addr, init_in, in, ud, init_out, out_wght;

  void bind(ChipModule& chip);
};

}  // namespace pulsesim
