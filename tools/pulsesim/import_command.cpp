// pulsesim import: maps an ONNX classifier to chips, and scores it on the RTL.
#include <fmt/format.h>

#include <optional>

#include "sim/learning/import/model_mapping.h"
#include "sim/learning/import/onnx_reader.h"
#include "sim/support/output_file.h"
#include "sim/support/text.h"
#include "tools/pulsesim/classifier_report.h"
#include "tools/pulsesim/run_report.h"

namespace pulsesim::cli {
namespace {

struct ImportOptions {
  std::string model, data, out;
  std::optional<std::string> test;
  learning::DataOptions columns{.encoding = learning::Encoding::kVerbatim};
  int window = learning::kDefaultImportWindow;
  std::optional<std::uint64_t> sample_count;
  std::size_t max_row_count = 10'000;
  LatencyOptions latency;
  bool json = false;
  bool csv = false;
};

struct ImportReport {
  neuron::Network network{};
  std::vector<std::string> notes{};
  std::size_t model_neuron_count = 0;
  std::size_t scored_row_count = 0;
  std::optional<double> float_accuracy{};  // if the data has labels
  double agreement = 0;
  learning::LatencyPoint result{};  // against the labels, or else against the model's winners
  std::vector<learning::LatencyPoint> sweep{};

  [[nodiscard]] std::string get_measure_name() const {
    return float_accuracy ? "accuracy" : "agreement";
  }
};

ImportReport import_and_score(const ImportOptions& options) {
  const learning::FloatModel model = learning::read_onnx_model(options.model);
  learning::PreparedData prepared = learning::read_data_set(options.data, options.columns);
  learning::DataSet& data = prepared.training;
  learning::match_data_to_model(model, options.data, data);
  ImportReport report{.notes = std::move(prepared.notes),
                      .model_neuron_count = model.neurons.size() + model.logits.size()};
  std::optional<learning::DataSet> test;
  if (options.test) {
    test = learning::read_test_set(*options.test, options.columns.label, data, report.notes);
    if (options.columns.label.empty()) test->labels.classes = data.labels.classes;
  }
  const learning::DataSet scored =
      learning::sample_rows(test ? *test : data, options.max_row_count);
  const neuron::Labels predicted = learning::predict_labels(model, scored);
  const neuron::Labels& labels = options.columns.label.empty() ? predicted : scored.labels;
  report.scored_row_count = scored.patterns.count;
  if (!options.columns.label.empty()) {
    report.float_accuracy = learning::compute_agreement(predicted.of_pattern, labels.of_pattern);
  }

  neuron::Network& network = report.network = learning::map_model(model, data, options.window);
  network.sample_count = options.sample_count;
  if (!network.sample_count)
    network.sample_count = learning::choose_sample_count(model, network, data);
  const neuron::RunResult result = neuron::simulate(
      network, scored.patterns,
      {.samples = *network.sample_count, .outputs_only = true, .winner_spread = true});
  print_fallback_note(result);
  report.result = {options.window, *network.sample_count, neuron::score(network, result, labels)};
  report.agreement = neuron::score(network, result, predicted).accuracy;

  report.sweep = sweep_windows(options.latency, [&](int window) {
    neuron::Network variant = learning::map_model(model, data, window);
    variant.sample_count = options.sample_count.value_or(window);
    return learning::measure_latency_point(variant, scored.patterns, labels);
  });
  return report;
}

void print_import_table(const ImportReport& report) {
  fmt::print("{} inputs and {} neurons on {} chips, window {}\n",
             format_grouped(report.network.inputs.size()),
             format_grouped(report.model_neuron_count),
             format_grouped(report.network.neurons.size()), report.result.window);
  for (const std::string& note : report.notes) fmt::print("{}\n", note);
  fmt::print("\n{} on {} rows\n", report.float_accuracy ? "accuracy" : "agreement with the model",
             format_grouped(report.scored_row_count));
  if (report.float_accuracy)
    fmt::print("  floating point  {:6.2f}%\n", 100 * *report.float_accuracy);
  print_rtl_result(report.result);
  if (report.float_accuracy) {
    fmt::print("the RTL agrees with the model on {:.2f}% of the rows\n", 100 * report.agreement);
  }
  print_latency_table(report.sweep, report.get_measure_name());
}

void print_import_json(const ImportReport& report) {
  nlohmann::ordered_json json = {{"agreement", report.agreement},
                                 {"scored_rows", report.scored_row_count}};
  if (report.float_accuracy) {
    json["float_accuracy"] = *report.float_accuracy;
    json["rtl_accuracy"] = report.result.score.accuracy;
  }
  json.update(
      make_classifier_json(report.network, report.result, report.sweep, report.get_measure_name()));
  json["notes"] = report.notes;
  fmt::print("{}\n", json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

void run_import_command(const ImportOptions& options) {
  check_file_arguments(
      {{"MODEL", options.model}, {"--data", options.data}, {"--test", options.test}},
      {{"--out", options.out}, {"--plot", options.latency.plot}});
  OutputFile out(options.out);
  std::optional<OutputFile> plot;
  if (options.latency.plot) plot.emplace(*options.latency.plot);

  const ImportReport report = import_and_score(options);
  out.write(neuron::format_network(report.network));
  if (plot) {
    plot->write(learning::plot_latency(report.sweep, report.float_accuracy.value_or(1),
                                       report.get_measure_name()));
  }
  out.commit();
  if (plot) plot->commit();

  if (options.json) return print_import_json(report);
  if (!options.csv) return print_import_table(report);
  for (const std::string& note : report.notes) print_warning(note);
  print_latency_csv(report.sweep.empty() ? std::vector{report.result} : report.sweep,
                    report.get_measure_name());
}

}  // namespace

void add_import_command(CLI::App& app) {
  auto [command, options] =
      add_command(app, "import", "Map an ONNX classifier to chips, and score it on the RTL",
                  "pulsesim import model.onnx --data digits.csv --label digit --out digits.toml",
                  run_import_command);
  command.add_option("MODEL", options.model, "The model (ONNX)")->required();
  command
      .add_option("--data", options.data,
                  "Rows on which to calibrate, with the model's inputs in order (CSV or IDX)")
      ->required();
  command.add_option("--label", options.columns.label, "The column of classes");
  command.add_option("--out", options.out, "The network file to write")->required();
  command.add_option("--ignore", options.columns.ignored, "Columns that are not inputs")
      ->delimiter(',');
  command.add_option("--test", options.test, "Score on this file instead of --data");
  command.add_option("--score-rows", options.max_row_count, "Score at most this many random rows")
      ->transform(integer_in_range(1, neuron::kMaxPatterns))
      ->capture_default_str();
  command.add_option("--window", options.window, "Frames in a window")
      ->transform(power_of_two(neuron::Activation::kMinWindow, neuron::Activation::kMaxWindow))
      ->capture_default_str();
  command
      .add_option("--samples", options.sample_count,
                  "Output pulses to count (default: 4,096, or more if noise costs accuracy)")
      ->transform(integer_in_range(1, neuron::kMaxSamples));
  add_latency_options(command, options.latency);
  add_threads_option(command);
  add_json_flag(command, options.json);
  add_csv_flag(command, options.csv);
}

}  // namespace pulsesim::cli
