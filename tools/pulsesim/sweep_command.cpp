// pulsesim sweep: the outputs of a user's design over a grid of inputs.
#include <fmt/format.h>

#include <ranges>

#include "sim/logic/sweep/expression.h"
#include "sim/logic/sweep/testbench.h"
#include "sim/logic/sweep/trial_trace.h"
#include "sim/neuron/library/rtl_library.h"
#include "sim/support/output_file.h"
#include "sim/support/text.h"
#include "tools/pulsesim/design_options.h"
#include "tools/pulsesim/options.h"
#include "tools/pulsesim/stimulus_options.h"
#include "tools/pulsesim/sweep_report.h"
#include "tools/pulsesim/trace_options.h"

namespace pulsesim::cli {
namespace {

struct SweepOptions {
  logic::DesignSpec design;
  StimulusOptions stimulus;
  std::vector<std::string> expectations;
  std::vector<std::string> scc_pairs;
  std::string engine = "lanes";
  std::optional<std::string> plot;
  logic::TraceRequest trace;
  std::uint64_t traced_point = 0;
  std::uint64_t traced_trial = 0;
  bool json = false;
  bool csv = false;
};

/// The pairs that the options name, or else all pairs of up to four 1-bit outputs.
auto list_scc_pairs(const SweepOptions& options, const logic::Netlist& netlist) {
  std::vector<std::pair<std::string, std::string>> pairs;
  for (const std::string& argument : options.scc_pairs) {
    const std::vector<std::string> names = split_option_list(argument, ',');
    if (names.size() != 2) {
      throw InputError("--scc " + quote_string(argument) + ": expected two outputs, as in A,B");
    }
    if (!std::ranges::contains(pairs, std::pair{names[0], names[1]})) {
      pairs.emplace_back(names[0], names[1]);
    }
  }
  if (!pairs.empty() || netlist.outputs.size() > 4) return pairs;
  std::vector<std::string> streams;
  for (const std::string& port : netlist.port_order) {
    if (!netlist.outputs.contains(port) || netlist.outputs.at(port).size() != 1) continue;
    for (const std::string& earlier : streams) pairs.emplace_back(earlier, port);
    streams.push_back(port);
  }
  return pairs;
}

sweep::SweepSettings make_sweep_settings(const SweepOptions& options, const logic::Design& design,
                                         const sweep::Stimulus& stimulus) {
  sweep::SweepSettings settings{.scc_pairs = list_scc_pairs(options, design.netlist)};
  if (options.engine == "verilator") {
    settings.engine = sweep::EngineKind::kVerilator;
    settings.library = get_rtl_library();
  }
  for (const std::string& argument : options.expectations) {
    const auto [output, expression] = logic::split_assignment(argument);
    if (!expression || settings.expected_means.contains(output)) {
      throw InputError("--expect " + quote_string(argument) +
                       ": expected OUTPUT=EXPRESSION, once for each output");
    }
    settings.expected_means[output] = sweep::evaluate_expression(*expression, stimulus);
  }
  return settings;
}

void run_sweep_command(const SweepOptions& options) {
  std::vector<FileArgument> input_files{{"--inputs", options.stimulus.inputs}};
  for (const std::string& path : options.design.rtl_paths) input_files.push_back({"--rtl", path});
  check_file_arguments(input_files, {{"--plot", options.plot}, {"--vcd", options.trace.path}});
  std::optional<OutputFile> plot_file;
  if (options.plot) plot_file.emplace(*options.plot);

  logic::Design design =
      load_user_design(options.design, options.trace.inner ? logic::Optimization::kNone
                                                           : logic::Optimization::kGates);
  const sweep::Stimulus stimulus = make_stimulus(options.stimulus, design);
  const sweep::SweepSettings settings = make_sweep_settings(options, design, stimulus);
  if (options.traced_point >= stimulus.point_count ||
      options.traced_trial >= stimulus.trial_count) {
    throw InputError(fmt::format("--point must be below {}, and --trial below {}",
                                 stimulus.point_count, stimulus.trial_count));
  }
  if (!options.trace.path.empty()) {
    sweep::write_trial_trace(design, stimulus, options.traced_point, options.traced_trial,
                             options.trace, "use --window or fewer --cycles");
  }
  const sweep::SweepResult result = sweep::run_sweep(design, stimulus, settings);

  design.resets = sweep::list_applied_resets(design, stimulus);
  const SweepReport report{design, stimulus, settings, result};
  if (plot_file) {
    plot_file->write(render_sweep_plot(report));
    plot_file->commit();
  }
  (options.json ? print_sweep_json : options.csv ? print_sweep_csv : print_sweep_table)(report);
}

}  // namespace

void add_sweep_command(CLI::App& app) {
  auto [command, options] = add_command<SweepOptions>(
      app, "sweep", "Measure your own Verilog design over a grid of inputs",
      "pulsesim sweep --rtl stanh.v --stream x=0:1:0.05 --plot stanh.svg\n"
      "  pulsesim sweep --top pn_unipolar_multiplier --stream a_i,b_i=0:1:0.25 "
      "--expect 'product_o=a_i*b_i'",
      run_sweep_command);
  add_design_options(command, options.design);
  add_stimulus_options(command, options.stimulus);
  command
      .add_option("--expect", options.expectations,
                  "The ideal mean of an output, as a function of the inputs")
      ->type_name("OUTPUT=EXPRESSION")
      ->allow_extra_args(false);
  command.add_option("--scc", options.scc_pairs, "Measure the correlation of two 1-bit outputs")
      ->type_name("A,B")
      ->allow_extra_args(false);
  command
      .add_option("--flip-rate", options.stimulus.stimulus.flip_rate,
                  "The probability that each register bit is inverted in a cycle")
      ->check(real_in_range(0, 1));
  command.add_option("--engine", options.engine, "Both give the same sums")
      ->transform(CLI::IsMember({"lanes", "verilator"}, CLI::ignore_case))
      ->capture_default_str();
  command.add_option("--plot", options.plot, "Write a plot to this SVG file");
  CLI::Option* const trace = add_trace_options(command, options.trace);
  command.add_option("--point", options.traced_point, "The point to trace, from 0")
      ->transform(integer_in_range(0, sweep::kMaxPointCount))
      ->needs(trace);
  command.add_option("--trial", options.traced_trial, "The trial to trace, from 0")
      ->transform(integer_in_range(0, sweep::kMaxTrialCount))
      ->needs(trace);
  add_threads_option(command);
  add_json_flag(command, options.json);
  add_csv_flag(command, options.csv);
}

}  // namespace pulsesim::cli
