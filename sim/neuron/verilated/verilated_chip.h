// A Verilated pn_ticked_chip as a ChipDevice.
#pragma once

#include <verilated_syms.h>

#include <optional>
#include <stdexcept>
#include <utility>

#include "sim/logic/dut/verilator_context.h"
#include "sim/neuron/chip/devices.h"

namespace pulsesim::neuron {

/// A Verilated model with a context of its own, so that threads share nothing else.
template <class Model>
class VerilatedInstance {
 public:
  VerilatedInstance() {
    context_.run_as_current([&] {
      model_.emplace(&context_.get());
      // Verilator applies an asynchronous reset only on an edge, so the reset starts released.
      if constexpr (requires { model_->rst_ni; }) model_->rst_ni = 1;
      model_->eval();
    });
  }
  ~VerilatedInstance() {
    context_.run_as_current([&] { model_.reset(); });
  }
  VerilatedInstance(const VerilatedInstance&) = delete;
  VerilatedInstance& operator=(const VerilatedInstance&) = delete;

  Model* operator->() { return &*model_; }

  /// A change of reset acts at once, since it may be over before the next clock.
  void set_reset(bool rst_n) {
    if (rst_n == (model_->rst_ni != 0)) return;
    model_->rst_ni = rst_n ? 1 : 0;
    model_->eval_step();
  }

  void tick() {
    model_->tick_i ^= 1;
    model_->eval_step();
  }

  void seed(std::uint32_t state) {
    for (const auto& entry : *context_.get().scopeNameMap()) {
      if (const VerilatedVar* variable = entry.second->varFind("seed")) {
        *static_cast<std::uint32_t*>(variable->datap()) = state;
        return;
      }
    }
    throw std::logic_error("the RTL has no pn_prbs with a net named 'seed'");
  }

 private:
  logic::VerilatorContext context_;
  std::optional<Model> model_;
};

template <class Model>
class VerilatedChip final : public ChipDevice {
 public:
  void seed(std::uint32_t state) override { rtl_.seed(state); }

  void drive(const ChipInputs& inputs) override {
    rtl_->rw_i = inputs.rw;
    rtl_->addr_i = inputs.addr;
    rtl_->init_i = inputs.init;
    rtl_->in_i = inputs.in;
    rtl_->ud_i = inputs.ud;
    rtl_.set_reset(inputs.rst_n);
    is_settled_ = false;
  }

  bool apply_posedge() override {
    rtl_.tick();
    is_settled_ = true;
    return rtl_->out_o != 0;
  }

  ChipOutputs outputs() const override {
    if (!std::exchange(is_settled_, true)) rtl_->eval_step();
    return {rtl_->init_o, rtl_->init_oe_o != 0, rtl_->out_o != 0, rtl_->sum_o != 0, rtl_->wght_o};
  }

 private:
  // New inputs are evaluated only with the next clock, or when the outputs are read.
  mutable VerilatedInstance<Model> rtl_;
  mutable bool is_settled_ = true;
};

template <class Model>
[[nodiscard]] std::unique_ptr<ChipDevice> create_verilated_chip() {
  return std::make_unique<VerilatedChip<Model>>();
}

}  // namespace pulsesim::neuron
