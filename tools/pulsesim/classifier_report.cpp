#include "tools/pulsesim/classifier_report.h"

#include <fmt/format.h>

#include <set>

#include "sim/support/csv_writer.h"
#include "sim/support/text.h"

namespace pulsesim::cli {
namespace {

nlohmann::ordered_json make_latency_point_json(const learning::LatencyPoint& point,
                                               const std::string& measure_name) {
  const std::optional<double>& std_error = point.score.accuracy_std_error;
  return {{"window", point.window},
          {"samples", point.sample_count},
          {"warmup_clocks", point.score.run.warmup_clocks},
          {"latency_clocks", point.score.run.latency_clocks},
          {measure_name + "_std_error",
           std_error ? nlohmann::ordered_json(*std_error) : nlohmann::ordered_json()}};
}

}  // namespace

void add_latency_options(CLI::App& command, LatencyOptions& options) {
  command.add_flag("--latency", options.is_enabled,
                   "Also measure accuracy against latency, over window lengths");
  command
      .add_option("--windows", options.windows,
                  "The windows for --latency (default: 16,64,256,1024,4096)")
      ->delimiter(',')
      ->transform(power_of_two(neuron::Activation::kMinWindow, neuron::Activation::kMaxWindow));
  command.add_option("--plot", options.plot, "Draw accuracy against latency (SVG)");
}

std::vector<learning::LatencyPoint> sweep_windows(
    const LatencyOptions& options, const std::function<learning::LatencyPoint(int)>& measure) {
  std::set<int> windows(options.windows.begin(), options.windows.end());
  if (windows.empty() && (options.is_enabled || options.plot)) windows = {16, 64, 256, 1024, 4096};
  std::vector<learning::LatencyPoint> points;
  points.reserve(windows.size());
  for (const int window : windows) points.push_back(measure(window));
  return points;
}

void print_latency_table(const std::vector<learning::LatencyPoint>& points,
                         const std::string& measure_name) {
  if (points.empty()) return;
  fmt::print("\nwindow  samples  latency (clocks)  {:>9}  std error\n", measure_name);
  for (const auto& [window, sample_count, score] : points) {
    const std::optional<double>& std_error = score.accuracy_std_error;
    fmt::print("{:>6}  {:>7}  {:>16}  {:8.2f}%  {:>9}\n", format_grouped(window),
               format_grouped(sample_count), format_grouped(score.run.latency_clocks),
               100 * score.accuracy, std_error ? fmt::format("{:.2f}", 100 * *std_error) : "-");
  }
}

void print_latency_csv(const std::vector<learning::LatencyPoint>& points,
                       const std::string& measure_name) {
  CsvWriter csv;
  csv.add_header({"window", "samples", "warmup_clocks", "latency_clocks", measure_name,
                  measure_name + "_std_error"});
  for (const auto& [window, sample_count, score] : points) {
    csv.add_integer(window).add_integer(sample_count);
    csv.add_integer(score.run.warmup_clocks).add_integer(score.run.latency_clocks);
    csv.add_number(score.accuracy).add_number(score.accuracy_std_error).end_row();
  }
  fmt::print("{}", csv.take_text());
}

void print_rtl_result(const learning::LatencyPoint& result) {
  const neuron::Score& score = result.score;
  fmt::print("  RTL             {:6.2f}%  at {} samples\n", 100 * score.accuracy,
             format_grouped(result.sample_count));
  if (score.accuracy_std_error) {
    fmt::print("  standard error  {:6.2f}   over seeds\n", 100 * *score.accuracy_std_error);
  }
  fmt::print("latency {} clocks, including {} of warm-up\n",
             format_grouped(score.run.latency_clocks), format_grouped(score.run.warmup_clocks));
}

nlohmann::ordered_json make_classifier_json(const neuron::Network& network,
                                            const learning::LatencyPoint& result,
                                            const std::vector<learning::LatencyPoint>& sweep,
                                            const std::string& measure_name) {
  nlohmann::ordered_json json = make_latency_point_json(result, measure_name);
  json["chips"] = network.neurons.size();
  json["features"] = network.get_column_names();
  json["inputs"] = network.input_names();
  json["classes"] = network.labels;
  for (const learning::LatencyPoint& point : sweep) {
    json["latency"].push_back(make_latency_point_json(point, measure_name));
    json["latency"].back()[measure_name] = point.score.accuracy;
  }
  return json;
}

}  // namespace pulsesim::cli
