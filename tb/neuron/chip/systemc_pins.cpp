#include "tb/neuron/chip/systemc_pins.h"

#include "sim/logic/dut/private_kernel.h"
#include "sim/systemc/chip_module.h"

namespace pulsesim::test {
namespace {

class SystemcPins final : public neuron::ChipDevice {
 public:
  explicit SystemcPins(std::unique_ptr<neuron::ChipDevice> chip) : chip_("chip", std::move(chip)) {
    pins_.bind(chip_);
  }

  void seed(std::uint32_t state) override { chip_.seed(state); }

  void drive(const neuron::ChipInputs& inputs) override {
    pins_.clk = false;
    pins_.rst_n = inputs.rst_n;
    pins_.rw = inputs.rw;
    pins_.addr = inputs.addr;
    pins_.init_in = inputs.init;
    pins_.in = inputs.in;
    pins_.ud = inputs.ud;
    sc_core::sc_start(half_clock_);
  }

  bool apply_posedge() override {
    pins_.clk = true;
    sc_core::sc_start(half_clock_);
    return pins_.out;
  }

  neuron::ChipOutputs outputs() const override {
    return {static_cast<std::uint16_t>(pins_.init_out), pins_.init_oe, pins_.out, pins_.sum_out,
            pins_.out_wght};
  }

 private:
  logic::PrivateKernel kernel_;
  sc_core::sc_time half_clock_{50, sc_core::SC_NS};
  ChipSignals pins_;
  ChipModule chip_;
};

}  // namespace

std::unique_ptr<neuron::ChipDevice> wrap_in_systemc(std::unique_ptr<neuron::ChipDevice> chip) {
  return std::make_unique<SystemcPins>(std::move(chip));
}

}  // namespace pulsesim::test
