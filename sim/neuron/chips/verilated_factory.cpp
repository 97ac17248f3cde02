#include "sim/neuron/chips/verilated_factory.h"

#include "Vpulsesim_encoder/Vpulsesim_encoder.h"
#include "Vpulsesim_inverters/Vpulsesim_inverters.h"
#include "Vpulsesim_shared_encoder/Vpulsesim_shared_encoder.h"
#include "sim/neuron/chip/chip_descriptor.h"
#include "sim/neuron/verilated/verilated_chip.h"

namespace pulsesim::neuron {
namespace {

template <class Model>
class VerilatedEncoder final : public EncoderDevice {
 public:
  void seed(std::uint32_t state) override { rtl_.seed(state); }

  void drive(bool rst_n, std::uint16_t level) override {
    rtl_->level_i = level;
    rtl_.set_reset(rst_n);
  }

  bool apply_posedge() override {
    rtl_.tick();
    return rtl_->pulse_o != 0;
  }

 private:
  VerilatedInstance<Model> rtl_;
};

class VerilatedInverters final : public InverterDevice {
 public:
  std::uint16_t in(std::uint16_t sources, std::uint16_t invert) override {
    rtl_->sources_i = sources;
    rtl_->invert_in_i = invert;
    rtl_->eval_step();
    return rtl_->in_o;
  }

  bool pulse(bool out, bool invert) override {
    rtl_->out_i = out ? 1 : 0;
    rtl_->invert_out_i = invert ? 1 : 0;
    rtl_->eval_step();
    return rtl_->pulse_o != 0;
  }

 private:
  VerilatedInstance<Vpulsesim_inverters> rtl_;
};

class VerilatedFactory final : public DeviceFactory {
 public:
  std::unique_ptr<ChipDevice> create_chip(ChipKind kind) override {
    return get_descriptor(kind).create_verilated();
  }
  std::unique_ptr<EncoderDevice> create_encoder() override {
    return std::make_unique<VerilatedEncoder<Vpulsesim_encoder>>();
  }
  std::unique_ptr<EncoderDevice> create_shared_encoder() override {
    return std::make_unique<VerilatedEncoder<Vpulsesim_shared_encoder>>();
  }
  std::unique_ptr<InverterDevice> create_inverters() override {
    return std::make_unique<VerilatedInverters>();
  }
};

}  // namespace

std::unique_ptr<DeviceFactory> make_verilated_factory() {
  return std::make_unique<VerilatedFactory>();
}

}  // namespace pulsesim::neuron
