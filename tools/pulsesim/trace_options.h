// The options of every command that writes waves.
#pragma once

#include "sim/logic/trace/trace_file.h"
#include "tools/pulsesim/options.h"

namespace pulsesim::cli {

/// Returns --vcd, which the others need.
inline CLI::Option* add_trace_options(CLI::App& command, logic::TraceRequest& request) {
  request.limit_name = "--wave-limit";
  request.warn = print_warning;
  const auto is_named = [](const std::string& path) { return path.empty() ? "needs a name" : ""; };
  CLI::Option* const file =
      command
          .add_option("--vcd,--waves", request.path,
                      "Write waves (FST if the name ends in .fst) and a GTKWave save file")
          ->check(is_named, "FILE");
  command
      .add_option_function<std::string>(
          "--window",
          [&request](const std::string& text) { request.window = logic::parse_window(text); },
          "Only these clocks in the waves: FROM:TO or FROM:+COUNT")
      ->needs(file);
  command.add_flag("--inner", request.inner, "Every signal inside in the waves, not just the pins")
      ->needs(file);
  command.add_option("--wave-limit", request.limit_mib, "Reject waves of more MiB than this")
      ->transform(integer_in_range(1, 1'000'000'000))
      ->capture_default_str()
      ->needs(file);
  return file;
}

}  // namespace pulsesim::cli
