// pulsesim export: writes a network as Verilog, or as a SPICE netlist.
#include <fmt/format.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <optional>

#include "sim/neuron/export/export.h"
#include "sim/neuron/export/verilog_text.h"
#include "sim/support/output_file.h"
#include "sim/support/text.h"
#include "tools/pulsesim/export_spice.h"
#include "tools/pulsesim/options.h"

namespace pulsesim::cli {
namespace {

struct ExportOptions {
  std::string network;
  std::optional<std::string> out, name, inputs;
  ExportFormat format;
  bool testbench = false;
  bool json = false;
  std::uint64_t samples = 1000;
  std::uint64_t seed = 0;
};

neuron::Patterns read_export_patterns(const ExportOptions& options,
                                      const neuron::Network& network) {
  if (!options.inputs) {
    neuron::check_testbench_size(network, network.inputs.size());
    return neuron::make_one_hot_patterns(network.inputs.size());
  }
  const CsvTable table = neuron::read_pattern_table(*options.inputs, network);
  neuron::check_testbench_size(network, table.get_row_count());
  neuron::InputReport report;
  neuron::Patterns patterns = neuron::read_patterns(table, network, &report);
  for (const std::string& note : report.describe()) print_warning(note);
  return patterns;
}

void export_network(const ExportOptions& options) {
  if (try_export_spice(options.format, {options.network, options.out, options.name, options.inputs,
                                        options.testbench, options.json})) {
    return;
  }
  check_file_arguments({{"NETWORK", options.network}, {"--inputs", options.inputs}},
                       {{"--out", options.out}});
  const std::string name = neuron::make_verilog_identifier(
      options.name.value_or(std::filesystem::path(options.network).stem().string()));
  if (options.name && name != *options.name) {
    throw InputError(fmt::format("--name: {} cannot start a module's name; {} can",
                                 quote_string(*options.name), quote_string(name)));
  }
  const neuron::Network network = neuron::read_network(options.network);
  const neuron::Job job = neuron::make_job(
      neuron::make_board(network),
      options.testbench ? read_export_patterns(options, network) : neuron::Patterns{},
      options.samples, options.seed);
  std::string text = neuron::export_board(network, job, name);
  if (options.testbench) text += "\n" + neuron::export_testbench(network, job, name);
  if (options.out) write_output_file(*options.out, text);

  const std::string top = name + (options.testbench ? "_tb" : "_board");
  if (options.json) {
    nlohmann::json json = {{"top", top}, {"inputs", network.input_names()}};
    for (const neuron::Neuron& neuron : network.neurons) json["neurons"].push_back(neuron.name);
    if (!options.out) json["verilog"] = text;
    fmt::print("{}\n", json.dump());
  } else if (options.out) {
    print_warning(fmt::format("wrote {}; its top module is {}",
                              escape_control_characters(*options.out), top));
  } else {
    fmt::print("{}", text);
  }
}

}  // namespace

void add_export_command(CLI::App& app) {
  auto [command, options] = add_command(
      app, "export", "Write a network as synthesizable Verilog, or as an analogue netlist",
      "pulsesim export examples/encoder424.toml --testbench --samples 100 --out board.v\n"
      "  iverilog -o board board.v && vvp board",
      export_network);
  command.add_option("network", options.network, "The network file (TOML)")->required();
  command.add_option("-o,--out", options.out, "The file to write (default: standard output)");
  command.add_option("--name", options.name,
                     "The top module is NAME_board (default: the network file's name)");
  add_export_format_options(command, options.format);
  add_seed_option(command, options.seed);
  CLI::Option* const testbench = command.add_flag(
      "--testbench", options.testbench, "Add NAME_tb, which prints the counts of pulsesim run");
  command
      .add_option("--inputs", options.inputs,
                  "The testbench's patterns (CSV); without it, each input is high in turn")
      ->needs(testbench);
  command.add_option("--samples", options.samples, "Output pulses that the testbench counts")
      ->transform(integer_in_range(1, neuron::kMaxSamples))
      ->capture_default_str()
      ->needs(testbench);
  add_json_flag(command, options.json);
}

}  // namespace pulsesim::cli
