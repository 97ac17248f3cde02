// pulsesim synth: the area, clock rate and energy of a design or a network in standard cells.
#include <algorithm>
#include <filesystem>

#include "sim/logic/sweep/sweep.h"
#include "sim/logic/synth/mapping.h"
#include "sim/neuron/library/rtl_library.h"
#include "sim/neuron/run/simulate.h"
#include "sim/neuron/synth/board_design.h"
#include "sim/support/output_file.h"
#include "tools/pulsesim/design_options.h"
#include "tools/pulsesim/options.h"
#include "tools/pulsesim/stimulus_options.h"
#include "tools/pulsesim/synth_report.h"

namespace pulsesim::cli {
namespace {

struct SynthOptions {
  std::optional<std::string> network, liberty, out, generic_out;
  logic::DesignSpec design;
  StimulusOptions stimulus;
  std::optional<std::uint64_t> sample_count;
  bool json = false;
  bool csv = false;
};

TextFile read_synth_liberty(const SynthOptions& options) {
  constexpr const char* kDefaultPath = "/usr/share/qflow/tech/osu035/osu035_stdcells.lib";
  constexpr std::size_t kLimitMib = 1024;
  if (!options.liberty && !std::filesystem::exists(kDefaultPath)) {
    throw InputError(
        "the default cell library is missing; install it with 'sudo apt-get install "
        "qflow-tech-osu035', or give --liberty");
  }
  return TextFile::read(options.liberty.value_or(kDefaultPath), kLimitMib);
}

neuron::Job make_synth_job(const neuron::Network& network, const SynthOptions& options) {
  const std::optional<std::string>& path = options.stimulus.inputs;
  neuron::InputReport report;
  neuron::Patterns patterns =
      path ? neuron::read_patterns(neuron::read_pattern_table(*path, network), network, &report)
           : neuron::make_one_hot_patterns(network.inputs.size());
  for (const std::string& line : report.describe()) print_warning(line);
  const std::uint64_t sample_count =
      options.sample_count.value_or(network.sample_count.value_or(neuron::RunSettings{}.samples));
  return neuron::make_job(neuron::make_board(network), std::move(patterns), sample_count,
                          options.stimulus.stimulus.seed);
}

/// Whether the design has an input other than its clock and resets.
bool needs_synth_stimulus(const logic::Design& design) {
  return design.netlist.inputs.size() > design.resets.size() + (design.clock.empty() ? 0 : 1);
}

void synthesize(const SynthOptions& options) {
  if (!options.network && options.design.empty()) {
    throw InputError(
        "name a network file, a design with --rtl FILE, or a library module with --top");
  }
  std::vector<FileArgument> inputs{{"NETWORK", options.network},
                                   {"--inputs", options.stimulus.inputs},
                                   {"--liberty", options.liberty}};
  for (const std::string& path : options.design.rtl_paths) inputs.push_back({"--rtl", path});
  check_file_arguments(inputs, {{"--out", options.out}, {"--generic-out", options.generic_out}});
  std::optional<OutputFile> cell_file, generic_file;
  if (options.out) cell_file.emplace(*options.out);
  if (options.generic_out) generic_file.emplace(*options.generic_out);

  logic::Design design;
  std::optional<neuron::Job> job;
  std::optional<sweep::Stimulus> stimulus;
  if (options.network) {
    const neuron::Network network = neuron::read_network(*options.network);
    design = neuron::make_board_design(network, job.emplace(make_synth_job(network, options)));
  } else {
    design = load_user_design(options.design, logic::Optimization::kNone);
    if (!options.stimulus.empty() || !needs_synth_stimulus(design))
      stimulus = make_stimulus(options.stimulus, design);
  }

  const TextFile liberty = read_synth_liberty(options);
  const synth::CellLibrary library = synth::parse_cell_library(liberty);
  const synth::Mapping mapping =
      synth::map_to_cells(design.spec, get_rtl_library(), liberty, library,
                          {cell_file.has_value(), generic_file.has_value()});
  for (const std::string& warning : mapping.warnings) {
    if (!std::ranges::contains(design.warnings, warning)) print_warning(warning);
  }
  std::vector<double> toggle_rates;
  if (job)
    toggle_rates =
        neuron::measure_board_toggle_rates(synth::expand_cells(mapping.netlist, design), *job);
  if (stimulus)
    toggle_rates = sweep::count_toggles(synth::expand_cells(mapping.netlist, design), *stimulus)
                       .toggles_per_cycle;

  SynthReport report{
      design.spec.top, library.name,
      synth::summarize_netlist(mapping.netlist, library, synth::analyze_timing(mapping.netlist),
                               toggle_rates)};
  if (job) report.inference_clock_count = job->clocks();
  if (generic_file) {
    report.generic_gate_count = mapping.generic_gate_count;
    generic_file->write(mapping.generic_verilog);
    generic_file->commit();
  }
  if (cell_file) {
    cell_file->write(mapping.cell_verilog);
    cell_file->commit();
  }
  (options.json ? print_synth_json : options.csv ? print_synth_csv : print_synth_table)(report);
}

}  // namespace

void add_synth_command(CLI::App& app) {
  auto [command, options] = add_command(
      app, "synth", "Map a design or a network to standard cells: area, clock rate and energy",
      "pulsesim synth --top pn_unipolar_multiplier --stream a_i=0.5 --stream b_i=0.3\n  pulsesim "
      "synth examples/encoder424.toml",
      synthesize);
  CLI::Option* const network =
      command.add_option("network", options.network, "A network file, in place of a design");
  add_design_options(command, options.design);
  add_stimulus_options(command, options.stimulus);
  network->excludes("--rtl", "--top", "--stream", "--value", "--random", "--cycles", "--warmup",
                    "--trials");
  command
      .add_option("--samples", options.sample_count,
                  "A network: the output pulses that one inference counts (default: as in run)")
      ->transform(integer_in_range(1, neuron::kMaxSamples))
      ->needs(network);
  command.add_option("--liberty", options.liberty, "The cell library (default: OSU 0.35 um)")
      ->type_name("FILE");
  command.add_option("-o,--out", options.out, "Write the netlist of cells as Verilog")
      ->type_name("FILE");
  command
      .add_option("--generic-out", options.generic_out,
                  "Write a netlist of generic gates as Verilog")
      ->type_name("FILE");
  add_threads_option(command);
  add_json_flag(command, options.json);
  add_csv_flag(command, options.csv);
}

}  // namespace pulsesim::cli
