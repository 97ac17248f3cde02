#include "sim/neuron/trace/probed_factory.h"

namespace pulsesim::neuron {
namespace {

class ProbedChip final : public ChipDevice {
 public:
  ProbedChip(std::unique_ptr<ChipDevice> chip, ChipPins& pins)
      : chip_(std::move(chip)), pins_(pins) {}

  void seed(std::uint32_t state) override { chip_->seed(state); }
  bool apply_posedge() override { return chip_->apply_posedge(); }
  ChipOutputs outputs() const override { return chip_->outputs(); }

  void drive(const ChipInputs& inputs) override {
    chip_->drive(inputs);
    pins_.inputs = inputs;
    pins_.outputs = chip_->outputs();
    pins_.init = pins_.outputs.init_oe ? pins_.outputs.init : inputs.init;
  }

 private:
  std::unique_ptr<ChipDevice> chip_;
  ChipPins& pins_;
};

}  // namespace

std::vector<logic::Probe> ChipPins::get_probes(const std::string& scope,
                                               logic::Probe::View view) const {
  return {{scope, "rw", 1, 0, &inputs.rw, view},
          {scope, "addr", 5, 0, &inputs.addr, view},
          {scope, "init", 12, 0, &init, view},
          {scope, "ud", kWeightCount, 0, &inputs.ud, view},
          {scope, "in", kFanIn, 0, &inputs.in, view},
          {scope, "outwght", kWeightCount, 0, &outputs.wght, view},
          {scope, "sumout", 1, 0, &outputs.sum, view},
          {scope, "out", 1, 0, &outputs.out, view}};
}

std::unique_ptr<ChipDevice> ProbedFactory::create_chip(ChipKind kind) {
  return std::make_unique<ProbedChip>(factory_.create_chip(kind), pins_.at(chip_count_++));
}

}  // namespace pulsesim::neuron
