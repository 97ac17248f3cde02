// A temporary directory in which external tools see a design under names that we chose, so that no
// file name or option of the user's is ever part of a script or a command line.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/logic/netlist/design_spec.h"
#include "sim/support/subprocess.h"

namespace pulsesim::logic {

class Workspace {
 public:
  Workspace(const DesignSpec& spec, const RtlLibrary& library);

  /// Its path needs no quoting.
  [[nodiscard]] const std::filesystem::path& get_directory() const { return directory_; }

  /// The macro definitions, then a copy of each source.
  [[nodiscard]] const std::vector<std::string>& get_source_paths() const { return source_paths_; }

  /// A link to each include directory, then the directory of the RTL library.
  [[nodiscard]] const std::vector<std::string>& get_search_paths() const { return search_paths_; }

  /// Writes a file in the directory, and returns its path.
  std::string write_file(const std::string& name, std::string_view text) const;

  /// Reads and elaborates the design, which leaves the `top` attribute on its top module, and runs
  /// `commands`. Returns Yosys's warnings. Throws InputError with Yosys's error.
  std::vector<std::string> run_yosys(std::string_view commands);

  /// The user's files, other than the sources, that run_yosys read, and every path at which a new
  /// file would take precedence over one of them. Nothing if they are unknown.
  [[nodiscard]] std::optional<std::vector<std::string>> list_dependencies() const;

  /// The text with the user's file names in place of those in the directory.
  [[nodiscard]] std::string restore_file_names(std::string text) const;

 private:
  enum class Frontend { kSlang, kSystemVerilog, kVerilog2005 };

  [[nodiscard]] std::string make_read_commands(Frontend frontend) const;

  DesignSpec spec_;
  TemporaryDirectory temporary_directory_;
  std::filesystem::path directory_ = temporary_directory_.get_path();
  std::vector<std::string> source_paths_;
  std::vector<std::string> search_paths_;
  Frontend frontend_ = Frontend::kSystemVerilog;
};

/// $YOSYS, or else "yosys".
[[nodiscard]] std::string get_yosys_program();

/// The bytes of a file, or nothing if it cannot be opened.
[[nodiscard]] std::optional<std::string> read_bytes(const std::filesystem::path& path);

}  // namespace pulsesim::logic
