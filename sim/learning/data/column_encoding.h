// Turns the columns of a table into a network's inputs.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/learning/data/data_set.h"

namespace pulsesim::learning {

/// Chooses the inputs from the cells in `rows`, and appends a line to `notes` for each treatment
/// other than linear scaling. Throws InputError if no column is usable.
[[nodiscard]] std::vector<neuron::Input> encode_columns(const CsvTable& table,
                                                        std::span<const std::size_t> rows,
                                                        const DataOptions& options,
                                                        std::vector<std::string>& notes);

}  // namespace pulsesim::learning
