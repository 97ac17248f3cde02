// Maps a floating-point classifier to chips, with its ranges calibrated on data.
#pragma once

#include <cstdint>
#include <string>

#include "sim/learning/data/data_set.h"
#include "sim/learning/import/float_model.h"

namespace pulsesim::learning {

constexpr int kDefaultImportWindow = 1024;

/// Makes the classes of `data` name the model's outputs: its sorted labels if they are as many, and
/// otherwise 0, 1, ... Throws InputError if its inputs or labels do not fit the model.
void match_data_to_model(const FloatModel& model, const std::string& data_path, DataSet& data);

/// The model's winner on each row. `data` was read with Encoding::kVerbatim. Throws InputError if a
/// logit is not finite.
[[nodiscard]] neuron::Labels predict_labels(const FloatModel& model, const DataSet& data);

/// Each output's density is linear in its logit, over the range in which the winner is decided.
[[nodiscard]] neuron::Network map_model(const FloatModel& model, const DataSet& data, int window);

/// The fewest samples, from 4,096 to 65,536, at which the RTL's noise costs little accuracy on a
/// subset of the rows.
[[nodiscard]] std::uint64_t choose_sample_count(const FloatModel& model,
                                                const neuron::Network& network,
                                                const DataSet& data);

/// At most `max_count` rows, drawn at random with a fixed seed, in their order.
[[nodiscard]] DataSet sample_rows(const DataSet& data, std::size_t max_count);

}  // namespace pulsesim::learning
