// What the subcommands' command lines have in common.
#pragma once

#include <CLI/CLI.hpp>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pulsesim::cli {

/// Adds a subcommand that calls `action` with its parsed options, and returns both. Declare the
/// options on the former and bind them to the latter. An action that fails throws.
template <class Options>
std::pair<CLI::App&, Options&> add_command(CLI::App& app, const std::string& name,
                                           const std::string& description,
                                           const std::string& example,
                                           void (*action)(const Options&)) {
  const auto options = std::make_shared<Options>();
  CLI::App* const command = app.add_subcommand(name, description);
  command->footer("Example:\n  " + example);
  command->callback([options, action] { action(*options); });
  return {*command, *options};
}

/// For ->transform(): an integer in a range, also when written 1e6, 1,000,000 or 1_000_000.
CLI::Validator integer_in_range(std::uint64_t minimum, std::uint64_t maximum);

/// For ->transform(): a power of two in a range.
CLI::Validator power_of_two(std::uint64_t minimum, std::uint64_t maximum);

/// For ->check(): a finite number in a range.
CLI::Validator real_in_range(double minimum, double maximum);

void add_json_flag(CLI::App& command, bool& json);

/// --csv, which excludes --json. Call it after add_json_flag().
void add_csv_flag(CLI::App& command, bool& csv);

/// Whether the command line has --json or --csv.
[[nodiscard]] bool is_machine_readable_output();

void add_seed_option(CLI::App& command, std::uint64_t& seed);

/// --threads, which limits oneTBB for the rest of the process.
void add_threads_option(CLI::App& command);

/// Prints "pulsesim: MESSAGE" and a line feed to standard error. It ignores a write error.
void print_warning(std::string_view message);

/// A file that the command line names. An empty or absent path is skipped.
struct FileArgument {
  std::string option;  ///< for messages: "--out", or "NETWORK" for a positional argument
  std::optional<std::string> path;
};

/// Call it before any work. Throws InputError if an output is the same file as another output, an
/// input, or redirected standard output or error, or if two inputs are standard input. The option
/// "--vcd" also stands for its GTKWave save file. If an output is standard output ("-"), the
/// command's report goes to standard error from now on; with --json or --csv that is an error.
///
///   check_file_arguments({{"NETWORK", options.network}}, {{"--plot", options.plot}});
void check_file_arguments(const std::vector<FileArgument>& inputs,
                          const std::vector<FileArgument>& outputs);

}  // namespace pulsesim::cli
