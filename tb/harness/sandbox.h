// Runs commands as a user would, in a temporary directory.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "sim/support/subprocess.h"

namespace pulsesim::test {

struct CommandResult {
  int status = 0;
  std::string out;
  std::string err;
};

class Sandbox {
 public:
  Sandbox() = default;

  std::string path(const std::string& name) const { return directory_.get_path() / name; }
  void write(const std::string& name, const std::string& text) const;
  std::string read(const std::string& name) const;

  /// A shell command line, run in the directory. `pulsesim` is the program that was just built, and
  /// $SOURCE is the top of the source tree.
  CommandResult shell(const std::string& command) const;

 private:
  TemporaryDirectory directory_;
};

/// A file of the source tree.
std::string source_path(const std::string& name);

/// A file of the directory "shared" beside the source tree, or nothing: the test then skips.
std::optional<std::string> shared_path(const std::string& name);

}  // namespace pulsesim::test
