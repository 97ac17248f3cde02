// A network of chips, as a network file describes it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/neuron/chip/chip_descriptor.h"
#include "sim/neuron/network/input.h"
#include "sim/support/text_file.h"

namespace pulsesim::neuron {

constexpr std::size_t kMaxNeurons = 200'000;
constexpr std::size_t kMaxInputs = 20'000;
constexpr std::size_t kMaxNameBytes = 200;
constexpr std::size_t kNetworkLimitMib = 128;

struct Network {
  ChipKind chip = ChipKind::k1995;
  bool invert_inputs = false;
  std::vector<Input> inputs;
  std::vector<Neuron> neurons;
  std::vector<std::size_t> outputs;  ///< indices into `neurons`
  std::vector<std::string> labels;   ///< of a classifier: one for each output
  /// The samples that a run counts unless the user chooses a number.
  std::optional<std::uint64_t> sample_count{};

  [[nodiscard]] ChipKind get_chip_kind(const Neuron& neuron) const {
    return neuron.chip.value_or(chip);
  }
  [[nodiscard]] bool is_classifier() const { return !labels.empty(); }
  [[nodiscard]] std::vector<std::string> input_names() const;

  /// The columns that a data file must have, each once, in the order of the inputs.
  [[nodiscard]] std::vector<std::string> get_column_names() const;
};

enum class Weights { kRequired, kOptional };

/// Throws InputError, with the location and the cause, unless the file is a valid network.
Network parse_network(const TextFile& file, Weights weights = Weights::kRequired);
Network read_network(const std::string& path, Weights weights = Weights::kRequired);

/// The text of a network file.
[[nodiscard]] std::string format_network(const Network& network);

}  // namespace pulsesim::neuron
