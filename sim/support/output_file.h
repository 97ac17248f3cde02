// Atomic output files: an earlier file is replaced only by a complete one.
#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace pulsesim::inline support {

/// Writes to a temporary file beside the target, and removes it unless commit() is called. Symbolic
/// links are followed, dangling ones too. A stream is written directly: a device, a pipe, or an
/// open descriptor ("-" for standard output, /dev/stdout, /dev/fd/N), which keeps its offset and
/// append mode. Every failure is an InputError that names the path.
class OutputFile {
 public:
  /// Open it before the work begins, so that a bad path fails at once.
  explicit OutputFile(std::string path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view text);
  void commit();

  /// Commits without replacing a file: to the target if there is none, or else to the first unused
  /// name of NAME.partial.EXT, NAME.partial-2.EXT and so on. Returns the path that it used.
  std::filesystem::path commit_partial();

  [[nodiscard]] bool is_stream() const { return temporary_path_.empty(); }

  /// Where the bytes go until commit(), for a library that opens files itself. Empty for a stream.
  [[nodiscard]] const std::filesystem::path& get_temporary_path() const { return temporary_path_; }

 private:
  [[noreturn]] void throw_write_error() const;

  std::string name_;
  std::filesystem::path target_path_;
  std::filesystem::path temporary_path_;
  std::FILE* file_ = nullptr;
  bool is_committed_ = false;
};

/// Opens, writes and commits an OutputFile.
void write_output_file(std::string path, std::string_view text);

struct OutputTarget {
  std::filesystem::path path;     ///< absolute, with every symbolic link resolved
  std::optional<int> descriptor;  ///< if the path names an open file descriptor
};

[[nodiscard]] OutputTarget resolve_output_path(const std::string& path);

/// From now on only an OutputFile writes to the original standard output, and `stdout` goes to
/// standard error, so that a report does not corrupt a file that is piped.
void reserve_standard_output();

}  // namespace pulsesim::inline support
