// A small network as an analogue netlist for ngspice, after section 7.2 of the RBF thesis.
//
//   std::string netlist = export_spice_circuit(network, AnalogCircuit::kBicmos, "xor");
//   netlist += export_spice_testbench(network, AnalogCircuit::kBicmos, "xor", patterns);
#pragma once

#include <string>

#include "sim/neuron/network/patterns.h"

namespace pulsesim::neuron {

enum class AnalogCircuit {
  kBicmos,       ///< one current-mode neuron for each neuron, at transistor level
  kMultiplexed,  ///< one time-multiplexed chip, with behavioural switches and multipliers
};

constexpr std::size_t kMaxSpicePatterns = 1000;

/// A user's name with '_' for each character that ngspice or a spreadsheet might interpret.
[[nodiscard]] std::string sanitize_spice_name(std::string name);

/// The subcircuit `name`, which must be sanitized. Its pins are the inputs, then the neurons.
/// Throws InputError if the network is too large, or if a neuron is not a logistic of a sum.
[[nodiscard]] std::string export_spice_circuit(const Network& network, AnalogCircuit circuit,
                                               const std::string& name);

/// A transient analysis of that subcircuit, which prints each neuron's output for each pattern as
/// CSV. Throws InputError if there are more than kMaxSpicePatterns.
[[nodiscard]] std::string export_spice_testbench(const Network& network, AnalogCircuit circuit,
                                                 const std::string& name, const Patterns& patterns);

}  // namespace pulsesim::neuron
