// The results of on-line learning, as a table, as JSON and as a plot.
#pragma once

#include <string>

#include "sim/learning/learn/learn.h"

namespace pulsesim::cli {

void print_learn_table(const learning::LearnSettings& settings,
                       const learning::LearnResult& learned);
void print_learn_json(const learning::LearnSettings& settings,
                      const learning::LearnResult& learned);

/// One row for each run.
void print_learn_csv(const learning::LearnResult& learned);

/// An SVG plot of each run's error, and of the runs that have converged, against presentations.
std::string plot_learning(const learning::LearnResult& learned);

}  // namespace pulsesim::cli
