// The keys of a [[neuron]] table that configure its chip: all but `name` and `from`.
#pragma once

#include <string>
#include <vector>

#include "sim/neuron/network/network.h"
#include "sim/neuron/network/toml_file.h"

namespace pulsesim::neuron {

/// Every key that a [[neuron]] table may have.
[[nodiscard]] const std::vector<std::string>& get_neuron_keys();

/// The value of a `chip` key, of the network or of a neuron.
[[nodiscard]] ChipKind read_chip_kind(const TomlReader& reader, const toml::node& node);

/// Completes a neuron that has its name and sources. `network` has its chip and inputs.
void read_neuron_keys(const TomlReader& reader, const toml::table& table, const Network& network,
                      Weights weights, Neuron& neuron);

/// The lines that follow `name` and `from`.
[[nodiscard]] std::string format_neuron_keys(const Network& network, const Neuron& neuron);

}  // namespace pulsesim::neuron
