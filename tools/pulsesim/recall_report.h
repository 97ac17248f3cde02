// The results of `recall` on standard output.
#pragma once

#include <string>

#include "sim/learning/recall/capacity.h"
#include "sim/learning/recall/rbf_memory.h"
#include "sim/learning/recall/recall.h"

namespace pulsesim::cli {

enum class RecallFormat { kTable, kJson, kCsv };

struct RecallReport {
  std::vector<std::string> column_names;  ///< of an output word
  std::vector<learning::Recollection> results;
  std::string engine;  ///< empty for exact arithmetic
  std::size_t chip_count = 0;
  bool has_sequences = false;
  std::optional<learning::Exemplars> exemplars;  ///< of an RBF memory
  bool has_learned_exemplars = false;
  std::vector<std::optional<std::size_t>> maxnet_steps;  ///< for each probe, or empty
  std::optional<std::size_t> maxnet_bound;
};

void print_recall_report(const RecallReport& report, RecallFormat format);

void print_capacity_report(std::span<const learning::CapacityPoint> points,
                           const std::optional<learning::CapacityBounds>& bounds,
                           RecallFormat format);

}  // namespace pulsesim::cli
