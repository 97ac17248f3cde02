// A netlist that holds all mutants of a chip. PULSESIM_MUTANT switches one on; 0 is none.
#pragma once

#include <verilated_syms.h>

#include <cstdlib>

#include "sim/logic/dut/registry.h"

namespace pulsesim::test {

template <class Verilated>
logic::DutModel make_mutant(VerilatedContext& context) {
  const logic::DutModel model = logic::make_dut_model<Verilated>(context);
  const char* number = std::getenv("PULSESIM_MUTANT");
  for (const auto& [name, scope] : *context.scopeNameMap()) {
    if (const VerilatedVar* const mutant = scope->varFind("mutant")) {
      *static_cast<SData*>(mutant->datap()) = number == nullptr ? 0 : std::stoi(number);
    }
  }
  return model;
}

}  // namespace pulsesim::test
