// pulsesim curve: the transfer curve of a chip or a block, measured on the RTL.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>

#include "sim/neuron/chip/chip_descriptor.h"
#include "sim/neuron/curve/targets.h"
#include "sim/neuron/engines/engine.h"
#include "sim/support/csv_writer.h"
#include "sim/support/output_file.h"
#include "tools/pulsesim/curve_report.h"
#include "tools/pulsesim/options.h"

namespace pulsesim::cli {
namespace {

struct CurveOptions {
  std::string chip = "1995";
  std::string engine = neuron::kDefaultEngine;
  std::optional<int> fan_in;
  std::optional<int> window;
  std::optional<double> gain;
  std::vector<double> table;
  std::optional<std::string> block;
  std::optional<double> second;
  std::optional<double> select;
  std::optional<int> used;
  bool list = false;
  std::size_t points = 33;
  std::optional<std::uint64_t> samples;
  std::uint64_t seed = 0;
  std::optional<std::string> plot;
  bool json = false;
  bool csv = false;
};

neuron::curve::ChipSetup make_chip_setup(const CurveOptions& options) {
  neuron::curve::ChipSetup setup;
  setup.engine = options.engine;
  setup.fan_in = options.fan_in.value_or(setup.fan_in);
  const neuron::ChipDescriptor& chip = *neuron::find_descriptor(options.chip);
  setup.chip = chip.kind;
  if (chip.has_center) {
    throw InputError("the " + options.chip + " chip has no weighted sum to sweep; use run");
  }
  if (!chip.has_activation &&
      (options.fan_in || options.window || options.gain || !options.table.empty())) {
    throw InputError("--fan-in, --window, --gain and --table need --chip plus");
  }
  neuron::Activation& activation = setup.activation;
  activation.window = options.window.value_or(activation.window);
  if ((activation.window & (activation.window - 1)) != 0) {
    throw InputError("--window must be a power of two");
  }
  activation.gain =
      static_cast<int>(std::lround(options.gain.value_or(1) * neuron::Activation::kUnitGain));
  if (!options.table.empty() && options.table.size() != neuron::Activation::kPoints) {
    throw InputError(
        fmt::format("--table needs 17 densities, for v = -8 to 8, not {}", options.table.size()));
  }
  std::ranges::transform(options.table, activation.table.begin(), neuron::quantize_table_point);
  return setup;
}

neuron::curve::SweepTarget make_curve_block_target(const CurveOptions& options) {
  using neuron::curve::Operand;
  const neuron::curve::Block& block = neuron::curve::find_block(*options.block);
  neuron::curve::Operands operands;
  const auto set_operand = [&](Operand operand, const char* option, const auto& given,
                               auto& value) {
    if (given && !has_operand(block, operand)) {
      throw InputError(fmt::format("{} has no use for {}", block.name, option));
    }
    value = given.value_or(value);
  };
  set_operand(Operand::kB, "--second", options.second, operands.b);
  set_operand(Operand::kSelect, "--select", options.select, operands.select);
  set_operand(Operand::kUsed, "--used", options.used, operands.used);
  if (operands.b < get_minimum_value(block.code)) {
    throw InputError(fmt::format("{} is unipolar, so --second is from 0 to 1", block.name));
  }
  return make_block_target(block, operands, options.points);
}

void list_blocks(const CurveOptions& options) {
  nlohmann::ordered_json json;
  CsvWriter csv;
  csv.add_header({"name", "part", "formula"});
  std::string table;
  for (const neuron::curve::Block& block : neuron::curve::get_blocks()) {
    json["blocks"].push_back(
        {{"name", block.name}, {"part", block.part}, {"formula", block.formula}});
    csv.add_text(block.name).add_text(block.part).add_text(block.formula).end_row();
    table += fmt::format("{:<25}{:<28}{}\n", block.name, block.part, block.formula);
  }
  fmt::print("{}", options.json ? json.dump() + "\n" : options.csv ? csv.take_text() : table);
}

void print_curve_csv(const neuron::curve::Curve& measured) {
  CsvWriter csv;
  csv.add_header({"x", "p", "error", "ideal"});
  for (const auto& [x, p, error, ideal] : measured.points) {
    csv.add_number(x).add_number(p).add_number(error).add_number(ideal).end_row();
  }
  fmt::print("{}", csv.take_text());
}

void print_curve_json(const neuron::curve::SweepTarget& target,
                      const neuron::curve::Curve& measured) {
  nlohmann::ordered_json result = {{"subject", target.title},
                                   {"samples", measured.samples},
                                   {"worst", measured.compute_worst_error()},
                                   {"rms", measured.compute_rms_error()}};
  for (const neuron::curve::Point& point : measured.points) {
    result["points"].push_back(
        {{"x", point.x}, {"p", point.p}, {"error", point.error}, {"ideal", point.ideal}});
  }
  for (const neuron::curve::LengthError& length : measured.lengths) {
    result["lengths"].push_back({{"samples", length.samples}, {"rms", length.rms}});
  }
  fmt::print("{}\n", result.dump());
}

void run_curve(const CurveOptions& options) {
  check_file_arguments({}, {{"--plot", options.plot}});
  if (options.list) return list_blocks(options);
  const neuron::curve::SweepTarget target =
      options.block ? make_curve_block_target(options)
                    : neuron::curve::make_chip_target(make_chip_setup(options), options.points);
  std::optional<OutputFile> file;
  if (options.plot) file.emplace(*options.plot);
  const neuron::curve::Curve measured = neuron::curve::measure_curve(
      target, options.samples.value_or(target.default_sample_count), options.seed);
  if (file) {
    file->write(plot_curve(target, measured));
    file->commit();
  }
  if (options.json) return print_curve_json(target, measured);
  if (options.csv) return print_curve_csv(measured);
  fmt::print("{}", format_curve_table(target, measured));
}

void add_curve_chip_options(CLI::App& command, CurveOptions& options, CLI::Option* block) {
  constexpr double kGainStep = 1.0 / neuron::Activation::kUnitGain;
  for (CLI::Option* option : {
           command.add_option("--chip", options.chip, "The chip to measure")
               ->transform(CLI::IsMember(neuron::get_chip_names(), CLI::ignore_case))
               ->capture_default_str(),
           command.add_option("--fan-in", options.fan_in, "Plus: inputs in use (default: 4)")
               ->transform(integer_in_range(0, neuron::kFanIn)),
           command
               .add_option("--window", options.window, "Plus: frames to average (default: 1024)")
               ->transform(integer_in_range(neuron::Activation::kMinWindow,
                                            neuron::Activation::kMaxWindow)),
           command.add_option("--gain", options.gain, "Plus: the gain (default: 1)")
               ->check(real_in_range(kGainStep, neuron::Activation::kMaxGain * kGainStep)),
           command
               .add_option("--table", options.table, "Plus: 17 densities (default: the logistic)")
               ->delimiter(',')
               ->check(real_in_range(0, 1)),
           command.add_option("--engine", options.engine, "All give the same counts")
               ->transform(CLI::IsMember(neuron::engine_names(), CLI::ignore_case))
               ->capture_default_str(),
       }) {
    option->excludes(block)->group("Chips");
  }
}

}  // namespace

void add_curve_command(CLI::App& app) {
  auto [command, options] =
      add_command<CurveOptions>(app, "curve", "Measure the transfer curve of a chip or a block",
                                "pulsesim curve --chip plus --plot plus.svg\n"
                                "  pulsesim curve --block bipolar_multiplier --second -0.5",
                                run_curve);
  auto* const block =
      command.add_option("--block", options.block, "The block to measure")->group("Blocks");
  command.add_flag("--list", options.list, "List the blocks")->group("Blocks");
  for (CLI::Option* option : {
           command.add_option("--second", options.second, "Input b (default: 0.5)")
               ->check(real_in_range(-1, 1)),
           command.add_option("--select", options.select, "Weight s (default: 0.5)")
               ->check(real_in_range(0, 1)),
           command.add_option("--used", options.used, "Inputs in use, M (default: 3)")
               ->transform(integer_in_range(1, neuron::curve::kAdderInputs)),
       }) {
    option->needs(block)->group("Blocks");
  }
  add_curve_chip_options(command, options, block);
  command.add_option("--points", options.points, "Values of x")
      ->transform(integer_in_range(2, 4097))
      ->capture_default_str();
  command.add_option("--samples", options.samples, "Samples for each point")
      ->transform(integer_in_range(1, neuron::kMaxSamples));
  command.add_option("--plot,--svg", options.plot, "Write a plot to this SVG file");
  add_seed_option(command, options.seed);
  add_threads_option(command);
  add_json_flag(command, options.json);
  add_csv_flag(command, options.csv);
}

}  // namespace pulsesim::cli
