// The results of `pulsesim faults` on standard output.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sim/logic/faults/coverage.h"
#include "sim/neuron/faults/bit_flips.h"
#include "sim/neuron/faults/network_faults.h"

namespace pulsesim::cli {

/// The table lists only the first escapes unless `lists_all_escapes` is set. JSON has them all.
void print_coverage_table(const std::string& part, const faults::Coverage& coverage,
                          bool lists_all_escapes);
void print_coverage_json(const std::string& part, const faults::Coverage& coverage);
void print_coverage_csv(const faults::Coverage& coverage);

void print_impact_table(const neuron::Network& network, const neuron::Impact& impact);
void print_impact_json(const neuron::Network& network, const neuron::Impact& impact,
                       const neuron::InputReport& inputs);
void print_impact_csv(const neuron::Impact& impact);

void print_flip_table(double flip_rate, const neuron::FlipImpact& impact, bool has_labels);
void print_flip_json(double flip_rate, const neuron::FlipImpact& impact,
                     const neuron::InputReport& inputs);
void print_flip_csv(double flip_rate, const neuron::FlipImpact& impact);

/// Rounded down, so that 100.0% means all.
[[nodiscard]] std::string format_fault_percentage(double count, std::size_t total_count);
[[nodiscard]] nlohmann::ordered_json make_fault_json(const faults::Circuit& circuit,
                                                     const faults::Fault& fault);

}  // namespace pulsesim::cli
