#include "sim/neuron/trace/dut_factory.h"

#include "sim/neuron/chip/chip_descriptor.h"
#include "sim/neuron/modules/dut_chip.h"

namespace pulsesim::neuron {
namespace {

class DutEncoder final : public EncoderDevice {
 public:
  explicit DutEncoder(logic::Dut& dut) : dut_(dut) {}

  void seed(std::uint32_t state) override { dut_["u_prbs.seed"].set(state); }

  void drive(bool rst_n, std::uint16_t level) override {
    clk_.set(0);
    rst_n_.set(rst_n ? 1 : 0);
    level_.set(level);
    dut_.eval();
  }

  bool apply_posedge() override {
    clk_.set(1);
    dut_.eval();
    return pulse_.get() != 0;
  }

 private:
  logic::Dut& dut_;
  const logic::Signal& clk_ = dut_["clk_i"];
  const logic::Signal& rst_n_ = dut_["rst_ni"];
  const logic::Signal& level_ = dut_["level_i"];
  const logic::Signal& pulse_ = dut_["pulse_o"];
};

class DutInverters final : public InverterDevice {
 public:
  explicit DutInverters(logic::Dut& dut) : dut_(dut) {}

  std::uint16_t in(std::uint16_t sources, std::uint16_t invert) override {
    dut_["sources_i"].set(sources);
    dut_.set("invert_in_i", invert);
    return dut_.get("in_o");
  }

  bool pulse(bool out, bool invert) override {
    dut_["out_i"].set(out ? 1 : 0);
    dut_.set("invert_out_i", invert ? 1 : 0);
    return dut_.get("pulse_o") != 0;
  }

 private:
  logic::Dut& dut_;
};

}  // namespace

logic::Dut& DutFactory::get_dut(const std::string& module, std::size_t index) {
  std::unique_ptr<logic::Dut>& dut = duts_[{module, index}];
  if (!dut) dut = std::make_unique<logic::Dut>(module);
  return *dut;
}

logic::Dut& DutFactory::get_chip_dut(std::size_t index, ChipKind kind) {
  return get_dut(get_descriptor(kind).module, index);
}

logic::Dut& DutFactory::get_encoder_dut(std::size_t index, EncoderKind kind) {
  return get_dut(kind == EncoderKind::kShared ? "pn_shared_encoder" : "pn_input_encoder", index);
}

std::unique_ptr<ChipDevice> DutFactory::create_chip(ChipKind kind) {
  return std::make_unique<DutChip>(get_chip_dut(chip_count_++, kind));
}

std::unique_ptr<EncoderDevice> DutFactory::create_encoder() {
  return std::make_unique<DutEncoder>(get_encoder_dut(encoder_count_++, EncoderKind::kIndependent));
}

std::unique_ptr<EncoderDevice> DutFactory::create_shared_encoder() {
  return std::make_unique<DutEncoder>(get_encoder_dut(encoder_count_++, EncoderKind::kShared));
}

std::unique_ptr<InverterDevice> DutFactory::create_inverters() {
  return std::make_unique<DutInverters>(get_dut("pn_inverters", 0));
}

}  // namespace pulsesim::neuron
