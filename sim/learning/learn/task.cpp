#include "sim/learning/learn/task.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/neuron/board/chip_array.h"
#include "sim/support/text.h"

namespace pulsesim::learning {
namespace {

std::vector<std::vector<std::size_t>> compute_learning_layers(const TextFile& file,
                                                              const neuron::Network& network) {
  for (const neuron::Neuron& neuron : network.neurons) {
    const neuron::ChipDescriptor& chip = neuron::get_descriptor(network.get_chip_kind(neuron));
    if (chip.has_activation && !chip.has_center) continue;
    throw file.make_error(fmt::format(
        R"(learning needs chip = "plus", not "{}": the rules need a steep function of a weighted sum)",
        chip.name));
  }
  if (network.neurons.size() > neuron::ChipArray::kMaxChips) {
    throw file.make_error(fmt::format("learning takes at most {} neurons, not {}",
                                      neuron::ChipArray::kMaxChips,
                                      format_grouped(network.neurons.size())));
  }
  const neuron::BoardTopology topology = neuron::analyze_topology(neuron::make_board(network));
  if (!topology.looped.empty()) {
    throw file.make_error(
        fmt::format("neuron {} is on a loop, and the rules need a feed-forward network",
                    quote_string(network.neurons[topology.looped.front()].name)));
  }
  return neuron::compute_layers(topology);
}

std::vector<float> read_targets(const CsvTable& table, const std::vector<std::string>& outputs) {
  std::vector<std::size_t> columns;
  columns.reserve(outputs.size());
  for (const std::string& name : outputs) columns.push_back(table.find_column(name).value());
  std::vector<float> targets;
  for (std::size_t row = 0; row < table.get_row_count(); ++row) {
    for (const std::size_t column : columns) {
      const double target = table.get_number(row, column);
      if (target < 0 || target > 1) {
        throw table.make_error(row, column,
                               fmt::format("a target is a density from 0 to 1, not {}", target));
      }
      targets.push_back(target);
    }
  }
  if (std::ranges::all_of(targets, [](float target) { return target == 0.5F; })) {
    throw table.get_file().make_error("every target is 0.5, so there is nothing to learn");
  }
  return targets;
}

}  // namespace

Task read_task(const std::string& network_path, const std::string& data_path) {
  const TextFile file = TextFile::read(network_path, neuron::kNetworkLimitMib);
  Task task;
  task.network = neuron::parse_network(file, neuron::Weights::kOptional);
  task.layers = compute_learning_layers(file, task.network);
  std::vector<std::string> outputs;
  outputs.reserve(task.network.outputs.size());
  for (const std::size_t n : task.network.outputs) outputs.push_back(task.network.neurons[n].name);
  const CsvTable table = neuron::read_pattern_table(data_path, task.network, outputs);
  neuron::check_run_size(task.network, table.get_row_count());
  task.patterns = neuron::read_patterns(table, task.network);
  task.targets = read_targets(table, outputs);
  return task;
}

double compute_margin(double density, double target) {
  if (target == 0.5) return 0.5;
  return target > 0.5 ? density - 0.5 : 0.5 - density;
}

Evaluation evaluate_network(const Task& task, const neuron::Network& network,
                            const neuron::RunSettings& settings) {
  const neuron::RunResult result = neuron::simulate(network, task.patterns, settings);
  double margin = 0.5;
  double squares = 0;
  for (std::size_t p = 0; p < task.patterns.count; ++p) {
    for (std::size_t o = 0; o < network.outputs.size(); ++o) {
      const double density = result.density(p, network.outputs[o]);
      margin = std::min(margin, compute_margin(density, task.target(p, o)));
      squares += (density - task.target(p, o)) * (density - task.target(p, o));
    }
  }
  return {margin, std::sqrt(squares / task.targets.size())};
}

}  // namespace pulsesim::learning
