// Runs external tools without a shell, so that an argument is never interpreted.
//
//   const TemporaryDirectory directory;
//   directory.write_file("flow.ys", script);
//   const ProcessResult result = run_process({require_program("yosys", "yosys"), "-s", "flow.ys"},
//                                            {.working_directory = directory.get_path()});
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pulsesim::inline support {

struct ProcessOptions {
  std::filesystem::path working_directory{};  ///< empty: the current directory
  std::vector<std::string> environment{};     ///< NAME=VALUE entries that override the parent's
  bool merge_standard_error = false;          ///< capture both streams in `standard_output`
  /// Capture nothing: the process gets this one's standard streams and terminal.
  bool inherit_streams = false;
};

struct ProcessResult {
  int exit_status = 0;  ///< 128 + the signal number if a signal terminated the process
  std::string standard_output;
  std::string standard_error;
};

/// Runs argv[0] with an empty standard input, and waits. A name without a slash is searched for in
/// PATH. Throws InputError if the process cannot start. After Ctrl-C it terminates the process and
/// its descendants, and throws Interrupted. Thread-safe.
[[nodiscard]] ProcessResult run_process(const std::vector<std::string>& argv,
                                        const ProcessOptions& options = {});

/// The absolute path of an executable. A name without a slash is searched for in PATH.
[[nodiscard]] std::optional<std::string> find_program(const std::string& name);

/// As find_program(), but throws an InputError with the apt command that installs `debian_package`.
[[nodiscard]] std::string require_program(const std::string& name, std::string_view debian_package);

/// A private directory under $TMPDIR, which the destructor removes with its contents.
class TemporaryDirectory {
 public:
  TemporaryDirectory();
  ~TemporaryDirectory();
  TemporaryDirectory(const TemporaryDirectory&) = delete;
  TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;

  /// Absolute.
  [[nodiscard]] const std::filesystem::path& get_path() const { return path_; }

  /// Creates parent directories as needed, and returns the file's absolute path. Throws InputError.
  std::filesystem::path write_file(const std::filesystem::path& name, std::string_view bytes) const;

  /// Throws InputError if the file cannot be read.
  [[nodiscard]] std::string read_file(const std::filesystem::path& name) const;

 private:
  std::filesystem::path path_;
};

}  // namespace pulsesim::inline support
