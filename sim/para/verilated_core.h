// The definition of create_verilated_core(), which is compiled in one file with its model.
#pragma once

#include <cstring>

#include "Vpara_core/Vpara_core.h"
#include "sim/para/core.h"

namespace pulsesim::para {

class VerilatedCore : public Core {
 public:
  VerilatedCore() {
    context_.threads(1);
    model_ = std::make_unique<Vpara_core>(&context_);
  }

  void run_cycle(Ports& ports) override {
    Vpara_core& model = *model_;
#define PARA_APPLY(name, width) model.name = ports.name;
#define PARA_STORE(name, width) ports.name = model.name;
    PARA_INPUT_PORTS(PARA_APPLY)
    static_assert(sizeof model.instruction_i == sizeof ports.instruction_i);
    std::memcpy(&model.instruction_i, &ports.instruction_i, sizeof ports.instruction_i);
    model.clk_i = 0;
    model.eval();
    PARA_OUTPUT_PORTS(PARA_STORE)
    model.clk_i = 1;
    model.eval();
  }

 private:
  VerilatedContext context_;
  std::unique_ptr<Vpara_core> model_;
};

// NOLINTNEXTLINE(misc-definitions-in-headers)
std::unique_ptr<Core> create_verilated_core() { return std::make_unique<VerilatedCore>(); }

}  // namespace pulsesim::para
