// Prints a run's results as a table, as CSV or as JSON.
#pragma once

#include <optional>

#include "sim/neuron/run/comparison.h"
#include "sim/neuron/run/score.h"
#include "sim/neuron/run/simulate.h"

namespace pulsesim::cli {

struct RunReport {
  const neuron::Network& network;
  const neuron::RunResult& result;
  const std::optional<neuron::Comparison>& comparison;
  const std::optional<neuron::Labels>& labels;
  const std::optional<neuron::Score>& score;  ///< present with `labels`
  const neuron::InputReport& input_report;
};

/// Every density or, where there are labels, the confusion matrix. It ends with the speed.
void print_run_table(const RunReport& report);
void print_run_csv(const RunReport& report);
void print_run_json(const RunReport& report);

/// Warns of unlabeled rows, and of classes that only the data has.
void print_label_notes(const neuron::Labels& labels, const neuron::Network& network);

/// Warns if another engine ran in place of the requested one.
void print_fallback_note(const neuron::EngineStatus& status);
inline void print_fallback_note(const neuron::RunSummary& run) { print_fallback_note(run.engine); }

}  // namespace pulsesim::cli
