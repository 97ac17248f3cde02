// pulsesim rngtest: statistical tests of random sources.
#include <fmt/format.h>
#include <unistd.h>

#include <optional>

#include "sim/neuron/modules/rtl_source.h"
#include "sim/sequence/rng/remedy.h"
#include "sim/sequence/rng/stream_file.h"
#include "sim/support/error.h"
#include "sim/support/output_file.h"
#include "tools/pulsesim/options.h"
#include "tools/pulsesim/rngtest_report.h"

namespace pulsesim::cli {
namespace {

struct RngtestOptions {
  std::vector<std::string> sources;
  std::vector<std::string> files;
  rng::FileFormat format;
  std::optional<std::uint64_t> numbers;
  rng::BatterySettings settings;
  std::uint64_t seed = 0;
  std::optional<std::string> raw;
  std::optional<std::uint64_t> bytes;
  std::optional<std::string> plot;
  bool all = false;
  bool json = false;
  bool csv = false;
};

void write_rngtest_bits(const RngtestOptions& options, const std::string& path) {
  const rng::Source source = neuron::make_random_source(
      options.sources.empty() ? "prbs" : options.sources[0], options.seed);
  if (options.sources.size() > 1 || source.names.size() > 1) {
    throw InputError("--raw writes one stream: name one --source, such as tap:1");
  }
  if (path == "-" && isatty(STDOUT_FILENO) != 0) {
    throw InputError("--raw - writes raw bytes: pipe them");
  }
  check_file_arguments({}, {{"--raw", path}});
  OutputFile file(path);
  rng::write_raw(source, path == "-" ? options.bytes : options.bytes.value_or(1 << 24),
                 [&](std::string_view bytes) { file.write(bytes); });
  file.commit();
}

std::vector<rng::Stream> collect_rngtest_streams(const RngtestOptions& options) {
  std::vector<rng::Stream> streams;
  for (const std::string& path : options.files) {
    for (auto& [stream, note] : rng::read_streams(path, options.format, options.numbers)) {
      if (!note.empty()) print_warning(stream.get_name() + ": " + note);
      streams.push_back(std::move(stream));
    }
  }
  std::vector<rng::Source> sources;
  sources.reserve(options.sources.size());
  for (const std::string& name : options.sources) {
    sources.push_back(neuron::make_random_source(name, options.seed, sources.size()));
  }
  if (streams.empty() && sources.empty())
    sources.push_back(neuron::make_random_source("taps", options.seed));
  const std::uint64_t numbers =
      streams.empty() ? options.numbers.value_or(100'000) : streams[0].get_number_count() + 1;
  for (rng::Stream& stream : rng::draw_streams(sources, sources.empty() ? 0 : numbers)) {
    streams.push_back(std::move(stream));
  }
  return streams;
}

std::string_view format_rngtest_remedy(rng::Remedy remedy) {
  switch (remedy) {
    case rng::Remedy::kSelectColumn:
      return "For a table, name a --column.";
    case rng::Remedy::kReadBinary:
      return "For raw bytes, give --binary.";
    case rng::Remedy::kLimitNumbers:
      return "--numbers limits the length.";
    case rng::Remedy::kLimitLags:
      return "Lower --lags, or choose other --tests.";
    case rng::Remedy::kTestBitCrossOnly:
      return "--tests bit-cross takes any length.";
  }
  std::unreachable();
}

rng::BatteryResult run_rngtest_battery(const RngtestOptions& options) {
  try {
    return rng::run_battery(collect_rngtest_streams(options), options.settings);
  } catch (const rng::SettingError& error) {
    throw InputError(
        fmt::format("{}\n{}", error.what(), format_rngtest_remedy(error.get_remedy())));
  }
}

void run_rngtest(const RngtestOptions& options) {
  if (options.raw) return write_rngtest_bits(options, *options.raw);
  std::vector<FileArgument> inputs;
  inputs.reserve(options.files.size());
  for (const std::string& path : options.files) inputs.push_back({"--file", path});
  check_file_arguments(inputs, {{"--plot", options.plot}});
  std::optional<OutputFile> plot;
  if (options.plot) plot.emplace(*options.plot);
  const rng::BatteryResult battery = run_rngtest_battery(options);
  if (plot) {
    plot->write(plot_battery_correlations(battery));
    plot->commit();
  }
  if (options.json) {
    fmt::print("{}\n", format_battery_json(battery, options.settings.alpha, options.all));
  } else if (options.csv) {
    fmt::print("{}", format_battery_csv(battery));
  } else {
    fmt::print("{}", format_battery_table(battery, options.all));
  }
  if (battery.count_failures() == 0) return;
  throw CheckFailure(
      fmt::format("rejected by {} of {} tests", battery.count_failures(), battery.results.size()));
}

}  // namespace

void add_rngtest_command(CLI::App& app) {
  auto [command, options] = add_command<RngtestOptions>(
      app, "rngtest", "Test the chip's random sources, a generator or a file",
      "pulsesim rngtest\n"
      "  pulsesim rngtest --source stage:1,stage:4\n"
      "  pulsesim rngtest --file pulses.csv --column a,b --tests bit-cross\n"
      "  pulsesim rngtest --source lcg --raw - | dieharder -g 200 -a",
      run_rngtest);
  command
      .add_option("--source", options.sources,
                  "Sources (default: taps): " + neuron::list_random_source_names())
      ->delimiter(',');
  auto* const file = command.add_option("--file,file", options.files, "Files of bits or numbers");
  auto* const binary =
      command.add_flag("--binary", options.format.is_binary, "The files are raw bytes")
          ->needs(file);
  command.add_option("--column", options.format.columns, "The files are CSV: test these columns")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->needs(file)
      ->excludes(binary);
  command
      .add_option("--width", options.format.width,
                  "Bits of a file's integers (default: inferred from their range)")
      ->transform(integer_in_range(1, 32))
      ->needs(file)
      ->excludes(binary);
  auto* const numbers =
      command
          .add_option("--numbers", options.numbers,
                      "12-bit numbers a stream (default: 100,000, or a whole file)")
          ->transform(integer_in_range(1, rng::kMaxNumbers));
  command.add_option("--tests", options.settings.tests, "Tests to run (default: all)")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->transform(CLI::IsMember(rng::get_test_names(), CLI::ignore_case));
  command
      .add_option("--lags", options.settings.max_lag, "Greatest lag of a correlation (default: 32)")
      ->transform(integer_in_range(0, 10'000));
  command.add_option("--bins", options.settings.bin_count, "Bins of the chi-squared test")
      ->transform(integer_in_range(8, rng::kNumberRange))
      ->capture_default_str();
  command
      .add_option("--alpha", options.settings.alpha, "Probability of rejecting a perfect source")
      ->check(real_in_range(1e-12, 0.5))
      ->capture_default_str();
  command.add_flag("--all", options.all, "Show every result, and with --json every lag");
  auto* const plot =
      command.add_option("--plot", options.plot, "Plot the worst correlations (SVG)");
  auto* const raw = command
                        .add_option("--raw", options.raw,
                                    "Write a source's bits to this file, or -, and test nothing")
                        ->excludes(file, numbers, plot);
  command.add_option("--bytes", options.bytes, "How many (default: 16 MiB, or no end for -)")
      ->transform(integer_in_range(1, 1'000'000'000'000))
      ->needs(raw);
  add_seed_option(command, options.seed);
  add_threads_option(command);
  add_json_flag(command, options.json);
  add_csv_flag(command, options.csv);
  raw->excludes("--json")->excludes("--csv");
}

}  // namespace pulsesim::cli
