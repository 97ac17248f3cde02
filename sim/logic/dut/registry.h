// The registry of Verilated modules, which the build generates.
#pragma once

#include <verilated.h>

#include <functional>
#include <map>
#include <memory>
#include <string>

namespace pulsesim::logic {

/// Evaluates a Verilated model, which it keeps alive.
using DutModel = std::function<void()>;

template <class Verilated>
DutModel make_dut_model(VerilatedContext& context) {
  return [model = std::make_shared<Verilated>(&context, "dut")] { model->eval(); };
}

struct RegistryEntry {
  DutModel (*make)(VerilatedContext&);
  const char* module;        ///< as Verilog instantiates it, with any parameters
  const char* aliases = "";  ///< pairs of paths: an alias of a net, and its canonical name
};

using Registry = std::map<std::string, RegistryEntry>;

/// Defined by the library pulsesim_registry.
Registry get_module_registry();

}  // namespace pulsesim::logic
