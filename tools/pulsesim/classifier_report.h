// What `train` and `import` share: the options and the report of accuracy against latency.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "sim/learning/train/evaluation.h"
#include "tools/pulsesim/options.h"

namespace pulsesim::cli {

struct LatencyOptions {
  bool is_enabled = false;
  std::vector<int> windows;
  std::optional<std::string> plot;
};

void add_latency_options(CLI::App& command, LatencyOptions& options);

/// Calls `measure` for each window of the options, in ascending order; for none by default.
[[nodiscard]] std::vector<learning::LatencyPoint> sweep_windows(
    const LatencyOptions& options, const std::function<learning::LatencyPoint(int)>& measure);

/// `measure_name` is "accuracy", or "agreement" for data without labels.
void print_latency_table(const std::vector<learning::LatencyPoint>& points,
                         const std::string& measure_name);
void print_latency_csv(const std::vector<learning::LatencyPoint>& points,
                       const std::string& measure_name);

/// The lines of a report that give the accuracy and the latency on the RTL.
void print_rtl_result(const learning::LatencyPoint& result);

/// The keys that describe `result`, its network, and the sweep if there is one.
[[nodiscard]] nlohmann::ordered_json make_classifier_json(
    const neuron::Network& network, const learning::LatencyPoint& result,
    const std::vector<learning::LatencyPoint>& sweep, const std::string& measure_name);

}  // namespace pulsesim::cli
