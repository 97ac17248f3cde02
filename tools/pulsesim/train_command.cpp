// pulsesim train: trains a classifier, and scores it on the RTL.
#include <fmt/format.h>

#include <map>
#include <optional>

#include "sim/learning/rbf/rbf_classifier.h"
#include "sim/learning/train/model_selection.h"
#include "sim/learning/train/regions.h"
#include "sim/support/output_file.h"
#include "sim/support/text.h"
#include "tools/pulsesim/classifier_report.h"
#include "tools/pulsesim/run_report.h"

namespace pulsesim::cli {
namespace {

struct TrainOptions {
  std::string data, out;
  std::string model = "mlp";
  std::optional<std::string> test, regions;
  learning::DataOptions columns{.held_back_fraction = std::nullopt};
  learning::TrainSettings settings;
  LatencyOptions latency;
  bool json = false;
  bool csv = false;
};

/// The values of --model. The perceptron has no RbfModel.
const std::map<std::string, std::optional<learning::RbfModel>> kTrainModels{
    {"mlp", std::nullopt},
    {"rbfs", learning::RbfModel::kSpherical},
    {"rbfe", learning::RbfModel::kEllipsoidal},
    {"unified", learning::RbfModel::kUnified}};

learning::TrainedNetwork train_model(const std::string& model_name, const learning::DataSet& data,
                                     const learning::TrainSettings& settings) {
  const std::optional<learning::RbfModel> model = kTrainModels.at(model_name);
  if (!model) return learning::train_perceptron(data, settings);
  learning::RbfOptions options{.model = *model,
                               .window = settings.window,
                               .epochs = settings.epoch_count,
                               .seed = settings.seed};
  if (!settings.hidden_widths.empty()) options.node_count = settings.hidden_widths.front();
  learning::TrainedNetwork trained{
      learning::train_rbf_classifier(data, options),
      {data.inputs.size(), learning::get_node_count(data, options), data.labels.classes.size()}};
  if (settings.sample_count) trained.network.sample_count = settings.sample_count;
  return trained;
}

struct TrainReport {
  learning::PreparedData data;
  learning::TrainedNetwork trained{};
  std::string scored_on = "held-back";
  std::size_t scored_row_count = 0;
  double training_accuracy = 0;
  double majority_accuracy = 0;
  double float_accuracy = 0;
  learning::LatencyPoint result{};
  std::vector<learning::LatencyPoint> sweep{};
};

void print_train_table(const TrainReport& report) {
  const learning::TrainedNetwork& trained = report.trained;
  fmt::print("{} network of {} chips, window {}, trained on {} rows\n",
             fmt::join(trained.layer_widths, "-"), format_grouped(trained.network.neurons.size()),
             report.result.window, format_grouped(report.data.training.patterns.count));
  for (const std::string& note : report.data.notes) fmt::print("{}\n", note);
  fmt::print("\naccuracy in floating point, within the training rows\n");
  fmt::print("  training        {:6.2f}%\n", 100 * report.training_accuracy);
  if (trained.validation_accuracy) {
    fmt::print("  validation      {:6.2f}%\n", 100 * *trained.validation_accuracy);
  }
  fmt::print("accuracy on {} {} rows\n", format_grouped(report.scored_row_count), report.scored_on);
  fmt::print("  majority class  {:6.2f}%\n", 100 * report.majority_accuracy);
  fmt::print("  floating point  {:6.2f}%\n", 100 * report.float_accuracy);
  print_rtl_result(report.result);
  print_latency_table(report.sweep, "accuracy");
}

void print_train_json(const TrainReport& report) {
  const learning::TrainedNetwork& trained = report.trained;
  nlohmann::ordered_json json = {{"float_accuracy", report.float_accuracy},
                                 {"rtl_accuracy", report.result.score.accuracy},
                                 {"training_accuracy", report.training_accuracy},
                                 {"validation_accuracy", nullptr},
                                 {"majority_accuracy", report.majority_accuracy},
                                 {"scored_on", report.scored_on},
                                 {"scored_rows", report.scored_row_count},
                                 {"training_rows", report.data.training.patterns.count},
                                 {"layers", trained.layer_widths}};
  if (trained.validation_accuracy) json["validation_accuracy"] = *trained.validation_accuracy;
  if (const auto& chosen = trained.regularization) {
    json["regularization"] = {{"noise_window", chosen->noise_window},
                              {"jitter", chosen->jitter},
                              {"weight_decay", chosen->weight_decay},
                              {"input_shrinkage", chosen->input_shrinkage}};
  }
  json.update(make_classifier_json(trained.network, report.result, report.sweep, "accuracy"));
  json["notes"] = report.data.notes;
  json["held_back"] = nlohmann::ordered_json::array();
  for (const std::size_t row : report.data.held_back_rows) json["held_back"].push_back(row + 1);
  fmt::print("{}\n", json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

void train_and_score(const TrainOptions& options, TrainReport& report) {
  const learning::DataSet& training = report.data.training;
  std::optional<learning::DataSet> test;
  if (options.test) {
    test =
        learning::read_test_set(*options.test, options.columns.label, training, report.data.notes);
    report.scored_on = "test";
  } else if (report.data.held_back_rows.empty()) {
    report.scored_on = "training";
  }
  const learning::DataSet& scored = test                                 ? *test
                                    : report.data.held_back_rows.empty() ? training
                                                                         : report.data.held_back;

  report.trained = train_model(options.model, training, options.settings);
  const neuron::Network& network = report.trained.network;
  report.data.notes.append_range(report.trained.notes);
  report.scored_row_count = scored.patterns.count;
  report.training_accuracy = learning::compute_float_accuracy(network, training);
  report.majority_accuracy = learning::compute_majority_accuracy(training, scored);
  report.float_accuracy = learning::compute_float_accuracy(network, scored);
  report.result = learning::measure_latency_point(network, scored.patterns, scored.labels);
  print_fallback_note(report.result.score.run);

  // Each window has a network of the same shape, trained for its noise.
  const std::vector<std::size_t>& widths = report.trained.layer_widths;
  report.sweep = sweep_windows(options.latency, [&](int window) {
    learning::TrainSettings settings = options.settings;
    settings.hidden_widths.assign(widths.begin() + 1, widths.end() - 1);
    settings.window = window;
    settings.sample_count = settings.sample_count.value_or(window);
    return learning::measure_latency_point(train_model(options.model, training, settings).network,
                                           scored.patterns, scored.labels);
  });
}

void run_train_command(const TrainOptions& options) {
  check_file_arguments(
      {{"--data", options.data}, {"--test", options.test}},
      {{"--out", options.out}, {"--regions", options.regions}, {"--plot", options.latency.plot}});
  if (options.settings.hidden_widths.size() > learning::kMaxHiddenLayers) {
    throw InputError(fmt::format("--hidden takes at most {} layers", learning::kMaxHiddenLayers));
  }
  if (kTrainModels.at(options.model) && (options.settings.hidden_widths.size() > 1 ||
                                         options.settings.jitter || options.settings.is_logistic)) {
    throw InputError(
        fmt::format("--model {} takes one number for --hidden, and neither --jitter nor --logistic",
                    options.model));
  }
  if (options.columns.label.empty()) throw InputError("--label must name a column");
  OutputFile out(options.out);
  std::optional<OutputFile> regions, plot;
  if (options.regions) regions.emplace(*options.regions);
  if (options.latency.plot) plot.emplace(*options.latency.plot);

  learning::DataOptions columns = options.columns;
  columns.seed = options.settings.seed;
  if (options.test) columns.held_back_fraction = 0;
  TrainReport report{learning::read_data_set(options.data, columns)};
  if (regions && report.data.training.inputs.size() != 2) {
    throw InputError(fmt::format("--regions needs two features, not {}; choose with --features",
                                 report.data.training.inputs.size()));
  }
  train_and_score(options, report);

  out.write(neuron::format_network(report.trained.network));
  if (regions) regions->write(learning::plot_regions(report.trained.network, report.data.training));
  if (plot) plot->write(learning::plot_latency(report.sweep, report.float_accuracy, "accuracy"));
  out.commit();
  if (regions) regions->commit();
  if (plot) plot->commit();

  if (options.json) return print_train_json(report);
  if (!options.csv) return print_train_table(report);
  for (const std::string& note : report.data.notes) print_warning(note);
  print_latency_csv(report.sweep.empty() ? std::vector{report.result} : report.sweep, "accuracy");
}

}  // namespace

void add_train_command(CLI::App& app) {
  auto [command, options] =
      add_command(app, "train", "Train a classifier, and score it on the RTL",
                  "pulsesim train --data examples/spirals.csv --label arm --out spirals.toml",
                  run_train_command);
  learning::TrainSettings& settings = options.settings;
  command.add_option("--data", options.data, "A row for each example (CSV or IDX)")->required();
  command.add_option("--label", options.columns.label, "The column of classes")->required();
  command.add_option("--out", options.out, "The network file to write")->required();
  command
      .add_option("--model", options.model, "A multilayer perceptron, or a radial-basis network")
      ->transform(CLI::IsMember(kTrainModels, CLI::ignore_case))
      ->capture_default_str();
  command
      .add_option("--hidden", settings.hidden_widths,
                  "The width of each hidden layer (default: by validation)")
      ->delimiter(',')
      ->transform(integer_in_range(1, learning::kMaxLayerWidth));
  command
      .add_option("--features", options.columns.features,
                  "The columns to learn from (default: all but identifiers and free text)")
      ->delimiter(',');
  command.add_option("--ignore", options.columns.ignored, "Columns to leave out")->delimiter(',');
  CLI::Option* const test =
      command.add_option("--test", options.test, "Score on this file, and hold nothing back");
  command
      .add_option("--hold-back", options.columns.held_back_fraction,
                  "The fraction of rows kept for scoring (default: 0.1, up to 10,000 rows)")
      ->check(real_in_range(0, 0.9))
      ->excludes(test);
  command
      .add_option("--samples", settings.sample_count,
                  "Output pulses to count (default: 4,096, or more if noise costs accuracy)")
      ->transform(integer_in_range(1, neuron::kMaxSamples));
  command
      .add_option("--epochs", settings.epoch_count, "Passes over the data (default: by its size)")
      ->transform(integer_in_range(1, 1'000'000'000));
  command.add_option("--window", settings.window, "Frames in a window (default: by validation)")
      ->transform(power_of_two(neuron::Activation::kMinWindow, neuron::Activation::kMaxWindow));
  command
      .add_option("--jitter", settings.jitter,
                  "Noise on each feature, in its standard deviations (default: by validation)")
      ->check(real_in_range(0, 10));
  command.add_flag("--logistic", settings.is_logistic,
                   "Keep the logistic table in hidden neurons, which otherwise learn their own");
  command.add_option("--regions", options.regions, "Draw the decisions over two features (SVG)");
  add_latency_options(command, options.latency);
  add_seed_option(command, settings.seed);
  add_threads_option(command);
  add_json_flag(command, options.json);
  add_csv_flag(command, options.csv);
}

}  // namespace pulsesim::cli
