// pulsesim faults: fault simulation of a part, a user's design, or a network's chips.
#include <limits>
#include <optional>

#include "sim/neuron/faults/part_coverage.h"
#include "sim/neuron/parts/parts.h"
#include "tools/pulsesim/design_options.h"
#include "tools/pulsesim/faults_report.h"
#include "tools/pulsesim/options.h"
#include "tools/pulsesim/run_report.h"

namespace pulsesim::cli {
namespace {

struct FaultsOptions {
  std::string part = neuron::get_descriptor(neuron::ChipKind::k1995).module;
  std::optional<std::string> chip, network, inputs, label;
  logic::DesignSpec design;
  neuron::CoverageSettings coverage;
  neuron::ImpactSettings impact;
  std::optional<double> flip_rate;
  std::uint64_t seed = 0;
  bool lists_all_escapes = false;
  bool simulates_all_faults = false;
  bool json = false;
  bool csv = false;
};

void print_coverage(const std::string& name, const faults::Coverage& coverage,
                    const FaultsOptions& options) {
  if (options.json) return print_coverage_json(name, coverage);
  if (options.csv) return print_coverage_csv(coverage);
  print_coverage_table(name, coverage, options.lists_all_escapes);
}

void grade_part(const FaultsOptions& options) {
  neuron::CoverageSettings settings = options.coverage;
  settings.seed = options.seed;
  const std::string part = neuron::resolve_part_name(options.chip.value_or(options.part));
  print_coverage(part, neuron::measure_part_coverage(part, settings), options);
}

void grade_design(const FaultsOptions& options) {
  const logic::Design design = load_user_design(options.design);
  print_warning(describe_design(design));
  faults::CircuitOptions circuit_options{
      .clock = design.clock, .resets = {}, .has_cell_paths = false};
  for (const auto& [port, active_level] : design.resets)
    circuit_options.resets[port] = active_level;
  const faults::Circuit circuit(design.netlist, circuit_options);
  faults::Stimulus stimulus =
      faults::make_random_stimulus(circuit, options.coverage.cycle_count, options.seed);
  print_coverage(design.spec.top, faults::measure_coverage(circuit, std::move(stimulus)), options);
}

void simulate_network_faults(const FaultsOptions& options) {
  const neuron::Network network = neuron::read_network(options.network.value_or(""));
  neuron::check_impact_size(network, options.inputs ? 1 : network.inputs.size());
  neuron::Patterns patterns;
  neuron::InputReport inputs;
  std::optional<neuron::Labels> labels;
  if (options.inputs) {
    const CsvTable table = neuron::read_pattern_table(
        *options.inputs, network,
        options.label ? std::vector{*options.label} : std::vector<std::string>{});
    patterns = neuron::read_patterns(table, network, &inputs);
    for (const std::string& line : inputs.describe()) print_warning(line);
    if (options.label)
      print_label_notes(labels.emplace(neuron::read_labels(table, *options.label, network)),
                        network);
  } else {
    patterns = neuron::make_one_hot_patterns(network.inputs.size());
  }

  if (options.flip_rate) {
    const std::uint64_t sample_count = options.impact.max_sample_count != 0
                                           ? options.impact.max_sample_count
                                           : network.sample_count.value_or(0);
    const neuron::FlipImpact impact = neuron::measure_flip_impact(
        network, patterns, labels, {*options.flip_rate, sample_count, options.seed});
    if (options.json) return print_flip_json(*options.flip_rate, impact, inputs);
    if (options.csv) return print_flip_csv(*options.flip_rate, impact);
    return print_flip_table(*options.flip_rate, impact, labels.has_value());
  }
  neuron::ImpactSettings settings = options.impact;
  settings.seed = options.seed;
  if (options.simulates_all_faults)
    settings.max_trial_count = std::numeric_limits<std::size_t>::max();
  const neuron::Impact impact = neuron::measure_impact(network, patterns, settings);
  if (options.json) return print_impact_json(network, impact, inputs);
  if (options.csv) return print_impact_csv(impact);
  print_impact_table(network, impact);
}

void simulate_faults(const FaultsOptions& options) {
  check_file_arguments({{"NETWORK", options.network}, {"--inputs", options.inputs}}, {});
  if (options.network) return simulate_network_faults(options);
  (options.design.empty() ? grade_part : grade_design)(options);
}

void add_coverage_options(CLI::App& command, FaultsOptions& options, CLI::Option* network) {
  const auto exclude_network = [network](CLI::Option* option) {
    return option->excludes(network)->group("Without a network");
  };
  CLI::Option* const part = exclude_network(command.add_option("--part", options.part,
                                                               "Any name from pulsesim wdl --list"))
                                ->capture_default_str();
  CLI::Option* const chip =
      exclude_network(
          command.add_option("--chip", options.chip, "A whole chip, in place of --part"))
          ->transform(CLI::IsMember(neuron::get_chip_names(), CLI::ignore_case))
          ->excludes(part);
  exclude_network(
      command.add_option("--run-length", options.coverage.run_length,
                         "A chip: the frames for which a bench routine counts a stream"))
      ->transform(integer_in_range(4, 16'384))
      ->capture_default_str();
  exclude_network(command.add_option("--clocks", options.coverage.cycle_count,
                                     "Any other part or design: the length of its random test"))
      ->transform(integer_in_range(1, 20'000'000))
      ->capture_default_str();
  exclude_network(
      command.add_flag("--escapes", options.lists_all_escapes, "List every undetected fault"));
  add_design_options(command, options.design);
  for (const char* const name : {"--rtl", "--top"})
    command.get_option(name)->excludes(network, part, chip);
}

void add_network_fault_options(CLI::App& command, FaultsOptions& options, CLI::Option* network) {
  const auto require_network = [network](CLI::Option* option) {
    return option->needs(network)->group("With a network");
  };
  CLI::Option* const inputs = require_network(command.add_option(
      "--inputs", options.inputs, "Patterns (CSV); without it, each input is high in turn"));
  require_network(
      command.add_option(
          "--samples", options.impact.max_sample_count,
          "The most output pulses to count (default: 16,000, or 8 windows and at least 1,024)"))
      ->transform(integer_in_range(1, neuron::kMaxSamples / 16));
  CLI::Option* const count =
      require_network(command.add_option("--faults", options.impact.max_trial_count,
                                         "Faults to draw at random"))
          ->transform(integer_in_range(20, neuron::kMaxTrialCount))
          ->capture_default_str();
  CLI::Option* const all = require_network(command.add_flag("--all", options.simulates_all_faults,
                                                            "Simulate every fault"))
                               ->excludes(count);
  CLI::Option* const flip_rate =
      require_network(command.add_option("--flip-rate", options.flip_rate,
                                         "In place of stuck-at faults: the probability that each "
                                         "register bit is inverted in a clock"))
          ->check(real_in_range(0, 1))
          ->excludes(count, all);
  require_network(command.add_option("--label", options.label,
                                     "The column of classes, for the accuracy under bit flips"))
      ->needs(flip_rate, inputs);
}

}  // namespace

void add_faults_command(CLI::App& app) {
  auto [command, options] =
      add_command(app, "faults", "Simulate faults: the coverage of tests, or the harm to a network",
                  "pulsesim faults --part pn_sigmoid\n  pulsesim faults examples/encoder424.toml",
                  simulate_faults);
  CLI::Option* const network = command.add_option(
      "network,--network", options.network, "Count the faults that change this network's winners");
  add_coverage_options(command, options, network);
  add_network_fault_options(command, options, network);
  add_seed_option(command, options.seed);
  add_threads_option(command);
  add_json_flag(command, options.json);
  add_csv_flag(command, options.csv);
}

}  // namespace pulsesim::cli
