// pulsesim para: assembles a program and runs it on the PARA processor's RTL.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "sim/para/run.h"
#include "sim/support/csv.h"
#include "sim/support/csv_writer.h"
#include "sim/support/text.h"
#include "tools/pulsesim/trace_options.h"

namespace pulsesim::cli {
namespace {

struct ParaOptions {
  std::string program;
  std::optional<std::string> data, test;
  std::uint64_t epoch_count = 1;
  int width = para::Format{}.width;
  std::optional<int> fraction;
  std::vector<std::string> definitions;
  std::uint64_t seed = 0;
  para::RunOptions run{.trace_advice = "choose fewer clocks with --window"};
  bool json = false;
  bool csv = false;
};

/// Appends every cell, row by row, but for index columns. Returns the number of cells in a row.
std::size_t para_read_words(const std::string& path, para::Format format,
                            std::vector<para::Word>& words) {
  const CsvTable table = CsvTable::read(path);
  for (std::size_t row = 0; row < table.get_row_count(); ++row) {
    for (std::size_t column = 0; column < table.get_column_count(); ++column) {
      if (table.is_unnamed_column(column)) continue;
      const std::optional<para::Word> word = format.encode(table.get_number(row, column));
      if (!word) {
        throw table.make_error(row, column,
                               fmt::format("this does not fit {} bits with {} fraction bits",
                                           format.width, format.fraction));
      }
      words.push_back(*word);
    }
  }
  if (words.empty()) throw table.get_file().make_error("there is no data");
  return words.size() / table.get_row_count();
}

para::AssemblyOptions para_make_assembly_options(const ParaOptions& options) {
  para::AssemblyOptions result{{options.width, options.fraction.value_or(options.width / 2)},
                               options.seed};
  if (!result.format.is_valid()) {
    throw InputError(fmt::format("--width, --fraction: expected {}", para::Format::kLimits));
  }
  for (const std::string& definition : options.definitions) {
    const std::size_t separator = definition.find('=');
    const std::optional<double> value = parse_number(definition.substr(separator + 1));
    if (separator == std::string::npos || !value) {
      throw InputError("--define: expected NAME=NUMBER, got " + quote_string(definition));
    }
    result.definitions[definition.substr(0, separator)] = *value;
  }
  return result;
}

void para_print_json(const para::Program& program, const para::RunResult& result,
                     const std::vector<std::uint64_t>& rows) {
  const double cycle_count = result.cycle_count;
  nlohmann::json json = {{"width", program.format.width},
                         {"fraction", program.format.fraction},
                         {"outputs", nlohmann::json::array()},
                         {"output_rows", rows},
                         {"variables", nlohmann::json::object()},
                         {"cycles", result.cycle_count},
                         {"instructions", result.instruction_count},
                         {"sequential_cycles", result.get_sequential_cycle_count()},
                         {"speedup", result.get_sequential_cycle_count() / cycle_count}};
  for (const para::OutputWord& output : result.outputs) {
    json["outputs"].push_back(program.format.decode(output.value));
  }
  for (std::size_t index = 0; index < program.variables.size(); ++index) {
    nlohmann::json& values = json["variables"][program.variables[index].name];
    for (const para::Word word : result.variables[index]) {
      values.push_back(program.format.decode(word));
    }
  }
  for (int task = 0; task < para::kTaskCount; ++task) {
    json["utilization"][std::string(para::kTaskNames[task])] =
        result.busy_cycle_counts[task] / cycle_count;
  }
  fmt::print("{}\n", json.dump());
}

void para_print_csv(const para::Program& program, const para::RunResult& result,
                    const std::vector<std::uint64_t>& rows) {
  CsvWriter csv;
  csv.add_header({"row", "output"});
  for (std::size_t index = 0; index < rows.size(); ++index) {
    csv.add_integer(rows[index]).add_number(program.format.decode(result.outputs[index].value));
    csv.end_row();
  }
  fmt::print("{}", csv.take_text());
}

void para_print_report(const para::Program& program, const para::RunResult& result,
                       const std::vector<std::uint64_t>& rows) {
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (index == 0 || rows[index] != rows[index - 1]) {
      fmt::print("{}", rows[index] == 0 ? "outputs:" : fmt::format("row {}:", rows[index]));
    }
    const bool ends_row = index + 1 == rows.size() || rows[index + 1] != rows[index];
    fmt::print(" {:.{}f}{}", program.format.decode(result.outputs[index].value),
               program.format.fraction * 3 / 10 + 1, ends_row ? "\n" : "");
  }
  const double cycle_count = result.cycle_count;
  fmt::print("{}{:10} {:>12} {:>12}\n", rows.empty() ? "" : "\n", "task", "busy cycles",
             "utilisation");
  for (int task = 0; task < para::kTaskCount; ++task) {
    fmt::print("{:10} {:>12} {:11.1f}%\n", para::kTaskNames[task],
               format_grouped(result.busy_cycle_counts[task]),
               100 * result.busy_cycle_counts[task] / cycle_count);
  }
  fmt::print(
      "\ninstructions: {}\ncycles: {}\ncycles, one operation at a time: {}\nspeed-up: {:.2f}\n",
      format_grouped(result.instruction_count), format_grouped(result.cycle_count),
      format_grouped(result.get_sequential_cycle_count()),
      result.get_sequential_cycle_count() / cycle_count);
}

void para_run_command(const ParaOptions& options) {
  check_file_arguments(
      {{"PROGRAM", options.program}, {"--data", options.data}, {"--test", options.test}},
      {{"--vcd", options.run.trace.path}});
  const para::AssemblyOptions assembly = para_make_assembly_options(options);
  const TextFile file = TextFile::read(options.program, para::kProgramLimitMib);
  const para::Program program = para::assemble_program(file, assembly);

  para::InputData data{.epoch_count = options.epoch_count};
  const std::size_t training_width =
      options.data ? para_read_words(*options.data, program.format, data.training_words) : 1;
  const std::size_t test_width =
      options.test ? para_read_words(*options.test, program.format, data.test_words) : 1;
  const para::RunResult result = para::run_program(
      program, *para::create_core(program.format, options.run.trace.inner), data, options.run);
  const std::uint64_t training_count = data.training_words.size() * data.epoch_count;
  if (const std::uint64_t total = training_count + data.test_words.size();
      result.input_count < total) {
    print_warning(fmt::format("the program halted after reading {} of {} values",
                              format_grouped(result.input_count), format_grouped(total)));
  }

  // For each output, the last row that had been read, counted from 1 in its own file.
  std::vector<std::uint64_t> rows;
  for (const para::OutputWord& output : result.outputs) {
    const std::uint64_t last = output.input_count - 1;
    rows.push_back(output.input_count == 0 ? 0
                   : last >= training_count
                       ? (last - training_count) / test_width + 1
                       : last % data.training_words.size() / training_width + 1);
  }
  (options.json  ? para_print_json
   : options.csv ? para_print_csv
                 : para_print_report)(program, result, rows);
}

}  // namespace

void add_para_command(CLI::App& app) {
  auto [command, options] = add_command(
      app, "para", "Assemble a program and run it on the RTL of the PARA data-flow processor",
      "pulsesim para examples/para/rbf.para --data examples/para/pattern1.csv", para_run_command);
  command.add_option("program", options.program, "The PARA program")->required();
  CLI::Option* const data = command.add_option(
      "--data", options.data, "Values for the input (CSV), read with the signal train high");
  command.add_option("--epochs", options.epoch_count, "Passes over --data")
      ->transform(integer_in_range(1, 1'000'000'000))
      ->capture_default_str()
      ->needs(data);
  command.add_option("--test", options.test, "Further values (CSV), read with train low");
  command.add_option("--width", options.width, "Bits in a word, from 12 to 32")
      ->capture_default_str();
  command.add_option("--fraction", options.fraction, "Fraction bits (default: half of the width)");
  command.add_option("-D,--define", options.definitions, "NAME=NUMBER replaces a value in init")
      ->allow_extra_args(false);
  command.add_option("--max-cycles", options.run.max_cycle_count, "Fail if the run is longer")
      ->transform(integer_in_range(1, 1'000'000'000'000'000))
      ->capture_default_str();
  add_trace_options(command, options.run.trace);
  add_seed_option(command, options.seed);
  add_json_flag(command, options.json);
  add_csv_flag(command, options.csv);
}

}  // namespace pulsesim::cli
