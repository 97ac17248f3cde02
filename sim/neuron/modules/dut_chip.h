// A Dut that has a chip's pins, as a device of a board or a testbench.
#pragma once

#include <memory>

#include "sim/logic/dut/dut.h"
#include "sim/neuron/chip/devices.h"

namespace pulsesim::neuron {

class DutChip final : public ChipDevice {
 public:
  explicit DutChip(std::unique_ptr<logic::Dut> dut) : dut_(*dut), owner_(std::move(dut)) {}
  explicit DutChip(logic::Dut& dut) : dut_(dut) {}

  void seed(std::uint32_t state) override {
    for (const logic::Signal& signal : dut_.get_signals()) {
      if (signal.name == "seed") signal.set(state);  // a flattened netlist has it at the top
    }
    dut_.eval();
  }

  void drive(const ChipInputs& inputs) override {
    clk_.set(0);
    rst_n_.set(inputs.rst_n ? 1 : 0);
    rw_.set(inputs.rw ? 1 : 0);
    addr_.set(inputs.addr);
    init_in_.set(inputs.init);
    in_.set(inputs.in);
    ud_.set(inputs.ud);
    dut_.eval();
  }

  bool apply_posedge() override {
    clk_.set(1);
    dut_.eval();
    return out_.get_bit(0);
  }

  ChipOutputs outputs() const override {
    return {static_cast<std::uint16_t>(init_out_.get()), init_oe_.get_bit(0), out_.get_bit(0),
            sum_.get_bit(0), static_cast<std::uint32_t>(wght_.get())};
  }

 private:
  logic::Dut& dut_;
  std::unique_ptr<logic::Dut> owner_;
  const logic::Signal &clk_ = dut_["clk_i"], &rst_n_ = dut_["rst_ni"], &rw_ = dut_["rw_i"];
  const logic::Signal &addr_ = dut_["addr_i"], &init_in_ = dut_["init_i"];
  const logic::Signal &in_ = dut_["in_i"], &ud_ = dut_["ud_i"];
  const logic::Signal &init_out_ = dut_["init_o"], &init_oe_ = dut_["init_oe_o"];
  const logic::Signal &out_ = dut_["out_o"], &sum_ = dut_["sum_o"], &wght_ = dut_["wght_o"];
};

}  // namespace pulsesim::neuron
