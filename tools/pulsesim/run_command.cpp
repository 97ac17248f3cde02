// pulsesim run: simulates a network of chips.
#include <fmt/format.h>

#include <functional>
#include <optional>

#include "sim/neuron/trace/run_trace.h"
#include "sim/support/output_file.h"
#include "sim/support/text.h"
#include "tools/pulsesim/run_report.h"
#include "tools/pulsesim/trace_options.h"

namespace pulsesim::cli {
namespace {

struct RunOptions {
  std::string network;
  std::optional<std::string> inputs, label, plot, compare;
  std::optional<double> tolerance;
  std::optional<std::uint64_t> samples;
  std::string mode = "board";
  neuron::RunSettings settings;
  logic::TraceRequest trace;
  std::optional<std::size_t> pattern;
  bool json = false;
  bool csv = false;
};

/// The contents of the --inputs file.
struct RunData {
  neuron::Patterns patterns;
  neuron::InputReport input_report{};
  std::optional<neuron::Labels> labels{};
  std::optional<neuron::Comparison> comparison{};
};

neuron::RunSettings get_run_settings(const RunOptions& options, const neuron::Network& network) {
  neuron::RunSettings settings = options.settings;
  settings.mode = options.mode == "board" ? neuron::Mode::kBoard : neuron::Mode::kMultiplexed;
  settings.samples = options.samples.value_or(network.sample_count.value_or(settings.samples));
  settings.std_errors = options.json || !options.label;
  settings.outputs_only = !settings.std_errors && !options.compare;
  settings.winner_spread = options.label && !options.csv;
  return settings;
}

RunData read_run_data(const RunOptions& options, const neuron::Network& network) {
  if (!options.inputs) {
    neuron::check_run_size(network, network.inputs.size());
    return {neuron::make_one_hot_patterns(network.inputs.size())};
  }
  std::vector<std::string> other_columns;
  if (options.label) other_columns.push_back(*options.label);
  const CsvTable table = neuron::read_pattern_table(*options.inputs, network, other_columns);
  RunData data;
  data.patterns = neuron::read_patterns(table, network, &data.input_report);
  for (const std::string& line : data.input_report.describe()) print_warning(line);
  if (options.label) {
    data.labels = neuron::read_labels(table, *options.label, network);
    print_label_notes(*data.labels, network);
  }
  if (options.compare) data.comparison.emplace(*options.compare, table, network);
  return data;
}

neuron::RunResult run_with_trace(const RunOptions& options, const neuron::Network& network,
                                 const neuron::Patterns& patterns,
                                 const neuron::RunSettings& settings) {
  if (options.pattern > patterns.count) {
    throw InputError(fmt::format("--pattern must be from 1 to {}", format_grouped(patterns.count)));
  }
  const std::optional<logic::Window>& window = options.trace.window;
  const std::uint64_t clock_count = neuron::get_max_clock_count(network, settings);
  if (window && window->to == logic::Window::kNoEnd && window->from >= clock_count) {
    throw InputError(fmt::format("the run ends at clock {}; give --window an end, as in {}:+1000",
                                 format_grouped(clock_count), window->from));
  }
  const std::string size_hint =
      fmt::format("keep fewer clocks with --window FROM:TO, such as --window 0:1000{}{}",
                  !options.pattern && patterns.count > 1 ? ", or one pattern with --pattern N" : "",
                  options.trace.inner ? ", or leave out --inner" : "");
  neuron::RunTrace trace(options.trace, options.pattern.value_or(1) - 1,
                         options.pattern.value_or(patterns.count), network, settings, size_hint);
  neuron::RunResult result = neuron::simulate(network, patterns, settings,
                                              std::bind_front(&neuron::RunTrace::add_job, &trace));
  trace.finish();
  return result;
}

void run_network(const RunOptions& options) {
  check_file_arguments({{"NETWORK", options.network}, {"--inputs", options.inputs}},
                       {{"--plot", options.plot}, {"--vcd", options.trace.path}});
  const neuron::Network network = neuron::read_network(options.network);
  const RunData data = read_run_data(options, network);
  const neuron::RunSettings settings = get_run_settings(options, network);
  std::optional<OutputFile> plot;
  if (options.plot) plot.emplace(*options.plot);

  const neuron::RunResult result = options.trace.path.empty()
                                       ? neuron::simulate(network, data.patterns, settings)
                                       : run_with_trace(options, network, data.patterns, settings);
  print_fallback_note(result);
  std::optional<neuron::Score> score;
  if (data.labels) score = neuron::score(network, result, *data.labels);
  if (plot) {
    plot->write(neuron::plot_accuracy(network, data.patterns, *data.labels, settings, *score));
    plot->commit();
  }

  const RunReport report{network, result, data.comparison, data.labels, score, data.input_report};
  (options.json ? print_run_json : options.csv ? print_run_csv : print_run_table)(report);
  if (options.tolerance && data.comparison->summarise(result).worst > *options.tolerance) {
    throw CheckFailure(fmt::format("a density differs by more than {}", *options.tolerance));
  }
}

}  // namespace

void add_run_command(CLI::App& app) {
  auto [command, options] = add_command(
      app, "run", "Simulate a network of chips",
      "pulsesim run examples/encoder424.toml --mode multiplexed --samples 1e6", run_network);
  command.add_option("network", options.network, "The network file (TOML)")->required();
  CLI::Option* const inputs = command.add_option(
      "--inputs", options.inputs, "Patterns (CSV); without it, each input is high in turn");
  command
      .add_option("--mode", options.mode,
                  "Wire the chips together, or run the neurons in turn on one")
      ->transform(CLI::IsMember({"board", "multiplexed"}, CLI::ignore_case))
      ->capture_default_str();
  command.add_option("--engine", options.settings.engine, "All give the same counts")
      ->transform(CLI::IsMember(neuron::engine_names(), CLI::ignore_case))
      ->capture_default_str();
  command
      .add_option("--samples", options.samples,
                  "Output pulses to count (default: the network file's, or 160,000)")
      ->transform(integer_in_range(1, neuron::kMaxSamples));
  add_seed_option(command, options.settings.seed);
  command
      .add_option("--repeats", options.settings.repeats,
                  "Independent seeds, whose mean and spread are reported")
      ->transform(integer_in_range(1, neuron::kMaxRepeats))
      ->capture_default_str();
  add_threads_option(command);
  CLI::Option* const label =
      command.add_option("--label", options.label, "Score the winners against this column")
          ->needs(inputs);
  command.add_option("--plot", options.plot, "Plot accuracy against latency (SVG)")->needs(label);
  CLI::Option* const compare =
      command
          .add_option("--compare", options.compare,
                      "Show the columns named for neurons beside the results, under this title")
          ->needs(inputs);
  command.add_option("--tolerance", options.tolerance, "Exit 1 if a difference is larger")
      ->check(real_in_range(0, 1))
      ->needs(compare);
  CLI::Option* const trace = add_trace_options(command, options.trace);
  command.add_option("--pattern", options.pattern, "Only this pattern, from 1, in the waves")
      ->transform(integer_in_range(1, neuron::kMaxPatterns))
      ->needs(trace);
  add_json_flag(command, options.json);
  add_csv_flag(command, options.csv);
}

}  // namespace pulsesim::cli
