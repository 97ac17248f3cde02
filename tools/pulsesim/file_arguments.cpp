// Checks that a command's outputs cannot overwrite each other, an input or a redirected stream.
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "sim/support/error.h"
#include "sim/support/output_file.h"
#include "sim/support/text.h"
#include "tools/pulsesim/options.h"

namespace pulsesim::cli {
namespace {

struct FileIdentity {
  std::string description;
  OutputTarget target;
  std::optional<struct stat> status;  // if the file exists

  FileIdentity(std::string text, OutputTarget resolved)
      : description(std::move(text)), target(std::move(resolved)) {
    struct stat buffer{};
    const int result =
        target.descriptor ? fstat(*target.descriptor, &buffer) : stat(target.path.c_str(), &buffer);
    if (result == 0) status = buffer;
  }

  /// Two writers may share a terminal or /dev/null, and nothing else.
  bool conflicts_with(const FileIdentity& other) const {
    if (!status || !other.status) return target.path == other.target.path;
    return !S_ISCHR(status->st_mode) && status->st_dev == other.status->st_dev &&
           status->st_ino == other.status->st_ino;
  }
};

bool is_given(const FileArgument& file) { return file.path && !file.path->empty(); }

void reject_conflict(const FileIdentity& output, const std::string& path,
                     const std::vector<FileIdentity>& others, std::string_view cause) {
  for (const FileIdentity& other : others) {
    if (!output.conflicts_with(other)) continue;
    throw InputError(fmt::format("{}: this is {} ({}); name another file for {}",
                                 escape_control_characters(path), cause, other.description,
                                 output.description));
  }
}

}  // namespace

void check_file_arguments(const std::vector<FileArgument>& inputs,
                          const std::vector<FileArgument>& outputs) {
  std::vector<FileIdentity> input_files;
  std::optional<std::string> standard_input_reader;
  for (const FileArgument& input : inputs) {
    if (!is_given(input)) continue;
    const OutputTarget target = *input.path == "-" ? OutputTarget{"/dev/stdin", STDIN_FILENO}
                                                   : resolve_output_path(*input.path);
    if (target.descriptor == STDIN_FILENO) {
      if (standard_input_reader) {
        throw InputError(fmt::format("{} and {} cannot both read standard input",
                                     *standard_input_reader, input.option));
      }
      standard_input_reader = input.option;
    }
    FileIdentity file(input.option, target);
    if (file.status && S_ISREG(file.status->st_mode)) input_files.push_back(std::move(file));
  }

  std::vector<FileArgument> all_outputs;
  for (const FileArgument& output : outputs) {
    if (!is_given(output)) continue;
    all_outputs.push_back(output);
    if (output.option != "--vcd" || resolve_output_path(*output.path).descriptor) continue;
    const std::string save_path = std::filesystem::path(*output.path).replace_extension(".gtkw");
    if (save_path != *output.path) all_outputs.push_back({"the save file of --vcd", save_path});
  }

  const std::vector<FileIdentity> streams = {{"standard output", {"/dev/stdout", STDOUT_FILENO}},
                                             {"standard error", {"/dev/stderr", STDERR_FILENO}}};
  std::vector<FileIdentity> output_files;
  std::optional<std::string> standard_output_writer;
  for (const FileArgument& output : all_outputs) {
    const FileIdentity file(output.option, resolve_output_path(*output.path));
    if (file.target.descriptor == STDOUT_FILENO) {
      if (standard_output_writer || is_machine_readable_output()) {
        throw InputError(fmt::format("{} and {} cannot both write to standard output",
                                     standard_output_writer.value_or("--json or --csv"),
                                     output.option));
      }
      standard_output_writer = output.option;
    }
    reject_conflict(file, *output.path, input_files, "an input");
    reject_conflict(file, *output.path, output_files, "another output");
    if (!file.target.descriptor)
      reject_conflict(file, *output.path, streams, "a redirected stream");
    output_files.push_back(file);
  }
  if (standard_output_writer) reserve_standard_output();
}

}  // namespace pulsesim::cli
