// The options that say how a design's inputs are driven.
#pragma once

#include <CLI/CLI.hpp>
#include <optional>
#include <string>
#include <vector>

#include "sim/logic/netlist/design.h"
#include "sim/logic/sweep/stimulus.h"

namespace pulsesim::cli {

struct StimulusOptions {
  std::vector<std::string> streams;  ///< PORT=LIST, or PORT for a column of the CSV file
  std::vector<std::string> values;
  std::vector<std::string> random_ports;
  std::vector<std::string> correlations;
  std::optional<std::string> inputs;  ///< the CSV file
  sweep::Stimulus stimulus;           ///< the source, the counts and the seed

  /// Whether no option drives an input.
  [[nodiscard]] bool empty() const {
    return streams.empty() && values.empty() && random_ports.empty() && !inputs;
  }
};

/// --stream, --value, --random, --inputs, --source, --lfsr-bits, --correlate, --cycles, --warmup,
/// --trials and --seed.
void add_stimulus_options(CLI::App& command, StimulusOptions& options);

/// Throws InputError if the options do not match the design's inputs.
[[nodiscard]] sweep::Stimulus make_stimulus(const StimulusOptions& options,
                                            const logic::Design& design);

/// The parts of `text` between separators, without surrounding white space.
[[nodiscard]] std::vector<std::string> split_option_list(std::string_view text, char separator);

/// The shortest digits that read back as the same density or integer.
[[nodiscard]] std::string format_level(sweep::Level level);

}  // namespace pulsesim::cli
