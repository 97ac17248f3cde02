// The pulsesim command: picks the subcommand and turns its outcome into an exit status.
#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>

#include "sim/support/error.h"
#include "tools/pulsesim/options.h"

namespace pulsesim::cli {
// command_list.inc is generated, with a line PULSESIM_COMMAND(NAME) for each NAME_command.cpp.
#define PULSESIM_COMMAND(name) void add_##name##_command(CLI::App& app);
#include "command_list.inc"
#undef PULSESIM_COMMAND
}  // namespace pulsesim::cli

namespace {

/// Opens /dev/null on each closed standard descriptor, so that no output file takes its number.
/// Reading standard input or writing standard output still fails.
void occupy_standard_descriptors() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) >= 0) continue;
    open("/dev/null", descriptor == STDOUT_FILENO ? O_RDONLY : O_WRONLY);
  }
}

int report_failure(int status, std::string_view message) {
  std::fflush(stdout);
  // A signal makes a blocked read or write fail, and is then the real cause.
  const int signal_number = status == 1 ? 0 : pulsesim::get_interrupt_signal();
  if (signal_number == SIGPIPE) return 128 + SIGPIPE;  // silent, like any filter before `head`
  pulsesim::cli::print_warning(signal_number != 0 ? "interrupted" : message);
  return signal_number != 0 ? 130 : status;
}

}  // namespace

int main(int argc, char** argv) {
  occupy_standard_descriptors();
  CLI::App app("Simulates stochastic circuits and pulse-rate neural networks, clock for clock.",
               "pulsesim");
  try {
    app.set_version_flag("--version", "pulsesim " PULSESIM_VERSION);
    app.require_subcommand(0, 1);
    app.footer("Example:\n  pulsesim run examples/encoder424.toml");
#define PULSESIM_COMMAND(name) pulsesim::cli::add_##name##_command(app);
#include "command_list.inc"
#undef PULSESIM_COMMAND
    pulsesim::catch_interrupts();
    app.parse(argc, argv);
    if (app.get_subcommands().empty()) return report_failure(2, "name a command\n\n" + app.help());
  } catch (const CLI::Success& help) {
    app.exit(help);
  } catch (const CLI::ParseError& error) {
    return report_failure(2, fmt::format("{}\nRun with --help for the options.", error.what()));
  } catch (const pulsesim::CheckFailure& failure) {
    return report_failure(1, failure.what());
  } catch (const pulsesim::Interrupted& interruption) {
    return report_failure(130, interruption.what());
  } catch (const std::bad_alloc&) {
    return report_failure(2, "out of memory");
  } catch (const std::exception& error) {
    return report_failure(2, error.what());
  }
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    return report_failure(2, fmt::format("cannot write the results: {}", std::strerror(errno)));
  }
  return 0;
}
