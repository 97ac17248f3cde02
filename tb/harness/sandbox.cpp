#include "tb/harness/sandbox.h"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

namespace pulsesim::test {

namespace fs = std::filesystem;

void Sandbox::write(const std::string& name, const std::string& text) const {
  std::ofstream(path(name), std::ios::binary) << text;
}

std::string Sandbox::read(const std::string& name) const {
  std::ostringstream text;
  text << std::ifstream(path(name), std::ios::binary).rdbuf();
  return text.str();
}

CommandResult Sandbox::shell(const std::string& command) const {
  const std::string script =
      fmt::format("exec >.out 2>.err; PATH=\"$PROGRAMS:$PATH\" && ({}\n)", command);
  const ProcessResult result = run_process(
      {"/bin/sh", "-c", script},
      {.working_directory = directory_.get_path(),
       .environment = {"SOURCE=" PULSESIM_SOURCE_DIR, "SANDBOX=" + directory_.get_path().string(),
                       "PROGRAMS=" + fs::path(PULSESIM_PROGRAM).parent_path().string()}});
  return {result.exit_status, read(".out"), result.standard_error + read(".err")};
}

std::string source_path(const std::string& name) { return fs::path(PULSESIM_SOURCE_DIR) / name; }

std::optional<std::string> shared_path(const std::string& name) {
  const std::string path = source_path("../shared/" + name);
  return fs::exists(path) ? std::optional(path) : std::nullopt;
}

}  // namespace pulsesim::test
