// The result of a sweep as a table, JSON, CSV or a plot.
#pragma once

#include <string>

#include "sim/logic/sweep/sweep.h"

namespace pulsesim::cli {

struct SweepReport {
  const logic::Design& design;
  const sweep::Stimulus& stimulus;
  const sweep::SweepSettings& settings;
  const sweep::SweepResult& result;
};

void print_sweep_table(const SweepReport& report);
void print_sweep_json(const SweepReport& report);
void print_sweep_csv(const SweepReport& report);

/// An SVG file: the outputs against the input that varies most, and the error against the length.
[[nodiscard]] std::string render_sweep_plot(const SweepReport& report);

}  // namespace pulsesim::cli
