// The keys of a network file that describe its inputs: `input_range` and [[preprocess]].
#pragma once

#include <span>
#include <string>

#include "sim/neuron/network/input.h"
#include "sim/neuron/network/toml_file.h"

namespace pulsesim::neuron {

void read_input_ranges(const TomlReader& reader, const toml::node& node, std::span<Input> inputs);

/// Reads one [[preprocess]] table, but for its key `input`.
[[nodiscard]] Preprocessing read_preprocessing(const TomlReader& reader, const toml::table& table);

/// These return an empty string where the defaults apply.
[[nodiscard]] std::string format_input_ranges(std::span<const Input> inputs);
[[nodiscard]] std::string format_preprocessing(const Input& input);

}  // namespace pulsesim::neuron
