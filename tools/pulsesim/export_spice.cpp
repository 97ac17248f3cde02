#include "tools/pulsesim/export_spice.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "sim/neuron/spice/spice.h"
#include "sim/support/output_file.h"
#include "sim/support/text.h"

namespace pulsesim::cli {

void add_export_format_options(CLI::App& command, ExportFormat& format) {
  command.add_option("--format", format.name, "Synthesizable Verilog, or a netlist for ngspice")
      ->transform(CLI::IsMember({"verilog", "spice"}, CLI::ignore_case))
      ->capture_default_str();
  command
      .add_option("--circuit", format.circuit, "The circuit of --format spice (default: bicmos)")
      ->transform(CLI::IsMember({"bicmos", "multiplexed"}, CLI::ignore_case));
}

bool try_export_spice(const ExportFormat& format, const ExportRequest& request) {
  if (format.name != "spice") {
    if (format.circuit) throw InputError("--circuit requires --format spice");
    return false;
  }
  check_file_arguments({{"NETWORK", request.network}, {"--inputs", request.inputs}},
                       {{"--out", request.out}});
  const std::string circuit_name = format.circuit.value_or("bicmos");
  const neuron::AnalogCircuit circuit = circuit_name == "bicmos"
                                            ? neuron::AnalogCircuit::kBicmos
                                            : neuron::AnalogCircuit::kMultiplexed;
  const std::string stem = neuron::sanitize_spice_name(
      request.name.value_or(std::filesystem::path(request.network).stem().string()));
  if (request.name && stem != *request.name) {
    throw InputError("--name: expected only letters, digits and underscores");
  }
  const std::string top = stem + '_' + circuit_name;

  const neuron::Network network = neuron::read_network(request.network);
  std::string text = neuron::export_spice_circuit(network, circuit, top);
  if (request.testbench) {
    neuron::InputReport report;
    const neuron::Patterns patterns =
        request.inputs ? neuron::read_patterns(neuron::read_pattern_table(*request.inputs, network),
                                               network, &report)
                       : neuron::make_one_hot_patterns(network.inputs.size());
    for (const std::string& line : report.describe()) print_warning(line);
    text += neuron::export_spice_testbench(network, circuit, top, patterns);
  }
  if (request.out) write_output_file(*request.out, text);

  if (request.json) {
    nlohmann::json json = {
        {"top", top}, {"circuit", circuit_name}, {"inputs", network.input_names()}};
    for (const neuron::Neuron& neuron : network.neurons) json["neurons"].push_back(neuron.name);
    if (!request.out) json["spice"] = text;
    fmt::print("{}\n", json.dump());
  } else if (request.out) {
    print_warning(fmt::format("wrote {}; its subcircuit is {}",
                              escape_control_characters(*request.out), top));
  } else {
    fmt::print("{}", text);
  }
  return true;
}

}  // namespace pulsesim::cli
