// pulsesim learn: reward-penalty learning on line, on the RTL.
#include <fmt/format.h>

#include <optional>

#include "sim/support/output_file.h"
#include "tools/pulsesim/learn_report.h"
#include "tools/pulsesim/options.h"
#include "tools/pulsesim/run_report.h"

namespace pulsesim::cli {
namespace {

struct LearnOptions {
  std::string network, data, out, rule;
  std::optional<std::string> plot;
  bool baseline = true;
  std::vector<double> rho, lambda;
  std::optional<std::uint64_t> limit;
  learning::LearnSettings settings;
  bool keep_best = false;
  bool json = false;
  bool csv = false;
};

void learn_network(const LearnOptions& options) {
  check_file_arguments({{"NETWORK", options.network}, {"--data", options.data}},
                       {{"--out", options.out}, {"--plot", options.plot}});
  const learning::Task task = learning::read_task(options.network, options.data);
  learning::LearnSettings settings = options.settings;
  settings.rule = learning::Rule::make_default(options.rule.front(), options.baseline,
                                               task.network.outputs.size());
  if (!options.rho.empty()) {
    settings.rule.output.rho = options.rho.front();
    settings.rule.hidden.rho = options.rho.back();
  }
  if (!options.lambda.empty()) {
    settings.rule.output.lambda = options.lambda.front();
    settings.rule.hidden.lambda = options.lambda.back();
  }
  settings.limit = options.limit.value_or(learning::compute_default_limit(task));

  OutputFile out(options.out);
  std::optional<OutputFile> plot;
  if (options.plot) plot.emplace(*options.plot);

  const learning::LearnResult learned = learning::learn(task, settings);
  print_fallback_note(learned.engine);
  const learning::LearningRun& best = learned.runs[learned.best];
  if (plot) plot->write(plot_learning(learned));
  if (best.converged || options.keep_best) {
    out.write(neuron::format_network(best.network));
    out.commit();
  }
  if (plot) plot->commit();
  if (options.csv) {
    print_learn_csv(learned);
  } else {
    (options.json ? print_learn_json : print_learn_table)(settings, learned);
  }
  if (best.converged) return;
  throw CheckFailure(options.keep_best
                         ? "no run converged; --out holds the run with the least error"
                         : "no run converged, so --out was not written; raise --limit, or add "
                           "--keep-best to write the run with the least error");
}

}  // namespace

void add_learn_command(CLI::App& app) {
  auto [command, options] = add_command(
      app, "learn", "Learn on line, on the RTL, by reward and penalty",
      "pulsesim learn examples/xor.toml --data examples/xor.csv --rule t --out learned.toml",
      learn_network);
  learning::LearnSettings& settings = options.settings;
  command.add_option("network", options.network, "The network file; weights may be left out")
      ->required();
  command.add_option("--data", options.data, "Patterns, and a target for each output (CSV)")
      ->required();
  command.add_option("--rule", options.rule, "The reward-penalty rule")
      ->transform(CLI::IsMember({"p", "s", "q", "t"}, CLI::ignore_case))
      ->required();
  command.add_option("--out", options.out, "Gets the best run's network")->required();
  command.add_flag("--keep-best", options.keep_best, "Write --out even if no run converges");
  command.add_option("--runs", settings.runs, "Independent runs")
      ->transform(integer_in_range(1, learning::kMaxRuns))
      ->capture_default_str();
  command
      .add_option("--limit", options.limit, "Presentations for each run (default: by network size)")
      ->transform(integer_in_range(1, 1'000'000'000));
  command.add_option("--margin", settings.margin, "How far from 0.5 every output has to be")
      ->check(real_in_range(0, 0.49))
      ->capture_default_str();
  command.add_flag("--baseline,!--no-baseline", options.baseline,
                   "Reward only what exceeds the mean reward (default: on)");
  command
      .add_option("--rho", options.rho,
                  "The rate: one for all neurons, or OUTPUT,HIDDEN (default: by network size)")
      ->delimiter(',')
      ->expected(1, 2)
      ->check(real_in_range(0, 100));
  command.add_option("--lambda", options.lambda, "The penalty's weight, given in the same way")
      ->delimiter(',')
      ->expected(1, 2)
      ->check(real_in_range(0, 1));
  command.add_option("--window", settings.window, "Frames in each chip's window while it learns")
      ->transform(power_of_two(learning::ArrayHost::kMinWindow, neuron::Activation::kMaxWindow))
      ->capture_default_str();
  command.add_option("--batch", settings.batch, "Presentations between two moves of the weights")
      ->transform(integer_in_range(1, 1024))
      ->capture_default_str();
  command
      .add_option("--samples", settings.evaluation.samples, "Pulses to count when evaluating a run")
      ->transform(integer_in_range(1, neuron::kMaxSamples))
      ->capture_default_str();
  command.add_option("--engine", settings.evaluation.engine, "All give the same result")
      ->transform(CLI::IsMember(neuron::get_array_engine_names(), CLI::ignore_case))
      ->capture_default_str();
  command.add_option("--plot", options.plot, "Plot the learning curve (SVG)");
  add_seed_option(command, settings.seed);
  add_threads_option(command);
  add_json_flag(command, options.json);
  add_csv_flag(command, options.csv);
}

}  // namespace pulsesim::cli
