// pulsesim eseq: constructs, counts and checks E-sequences.
#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <optional>

#include "sim/sequence/eseq/sequence.h"
#include "sim/support/csv_writer.h"
#include "sim/support/error.h"
#include "tools/pulsesim/options.h"

namespace pulsesim::cli {
namespace {

struct EseqOptions {
  std::optional<std::size_t> length;
  bool count = false;
  std::optional<std::string> check;
  bool json = false;
  bool csv = false;
};

std::string format_eseq_value(const nlohmann::ordered_json& value) {
  return value.is_string() ? value.get<std::string>() : value.dump();
}

void print_eseq_csv(const nlohmann::ordered_json& result) {
  CsvWriter csv;
  for (const auto& item : result.items()) csv.add_text(item.key());
  csv.end_row();
  for (const nlohmann::ordered_json& value : result) csv.add_text(format_eseq_value(value));
  csv.end_row();
  fmt::print("{}", csv.take_text());
}

void run_eseq(const EseqOptions& options) {
  if (!options.length && !options.check) throw InputError("give --length or --check");
  const std::size_t length = options.length.value_or(0);
  nlohmann::ordered_json result;
  std::optional<eseq::Sidelobe> sidelobe;
  if (options.count) {
    result["length"] = length;
    result["count"] = eseq::count_sequences(length);
  } else {
    const eseq::Sequence sequence =
        options.check ? eseq::parse_sequence(*options.check) : eseq::construct_sequence(length);
    result["length"] = sequence.size();
    result["sequence"] = sequence;
    result["verilog"] = eseq::format_verilog_constant(sequence);
    result["ones"] = std::count(sequence.begin(), sequence.end(), '1');
    if (options.check) {
      sidelobe = eseq::find_sidelobe(sequence);
      result["valid"] = !sidelobe;
    }
  }
  if (options.json) {
    fmt::print("{}\n", result.dump());
  } else if (options.csv) {
    print_eseq_csv(result);
  } else {
    for (const auto& item : result.items()) {
      fmt::print("{:<10}{}\n", item.key(), format_eseq_value(item.value()));
    }
  }
  if (!sidelobe) return;
  throw CheckFailure(fmt::format("not an E-sequence: the autocorrelation at shift {} is {}",
                                 sidelobe->shift, sidelobe->correlation));
}

}  // namespace

void add_eseq_command(CLI::App& app) {
  auto [command, options] = add_command<EseqOptions>(
      app, "eseq", "Construct, count or check E-sequences",
      "pulsesim eseq --length 80\n  pulsesim eseq --length 40 --count", run_eseq);
  auto* const length =
      command.add_option("--length", options.length, "Construct one of this length")
          ->transform(integer_in_range(eseq::kMinLength, eseq::kMaxLength));
  command.add_flag("--count", options.count, "Count all of that length")->needs(length);
  command.add_option("--check", options.check, "Check a sequence: 1110, +++-, 1,1,1,-1 or 4'he")
      ->excludes(length);
  add_threads_option(command);
  add_json_flag(command, options.json);
  add_csv_flag(command, options.csv);
}

}  // namespace pulsesim::cli
