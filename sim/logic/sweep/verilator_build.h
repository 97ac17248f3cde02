// Builds a design with Verilator and loads it as a shared library.
#pragma once

#include <cstdint>
#include <string>

#include "sim/logic/netlist/design_spec.h"

namespace pulsesim::sweep {

/// The harness module's vectors must be at least this wide, so that Verilator makes them arrays.
inline constexpr std::size_t kMinHarnessWidth = 65;

/// Functions on models of the harness module. Bits are in 32-bit words, least significant first.
struct VerilatedLibrary {
  void* (*create_model)(const std::uint32_t* inputs);
  void (*destroy_model)(void* model);
  /// Applies the inputs, reads the outputs, and applies a rising edge.
  void (*run_cycle)(void* model, const std::uint32_t* inputs, std::uint32_t* outputs);
};

/// `harness` defines the module pulsesim_harness, with the ports clock, inputs and outputs. The
/// result is cached, and stays loaded. Throws InputError with the tool's message if a tool fails.
[[nodiscard]] VerilatedLibrary build_verilated_library(const logic::DesignSpec& spec,
                                                       const logic::RtlLibrary& library,
                                                       const std::string& harness);

}  // namespace pulsesim::sweep
