#include "tools/pulsesim/options.h"

#include <fmt/format.h>
#include <oneapi/tbb/global_control.h>

#include <charconv>
#include <cmath>
#include <limits>

#include "sim/support/text.h"

namespace pulsesim::cli {
namespace {

bool has_format_flag = false;

void record_format_flag(const std::string& /*value*/) { has_format_flag = true; }

std::optional<std::uint64_t> parse_integer_argument(const std::string& text) {
  std::string digits;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool groups_thousands = text[at] == ',' && at > 0 && (text.size() - at) % 4 == 0;
    if (text[at] != '_' && !groups_thousands) digits += text[at];
  }
  std::uint64_t value = 0;
  const char* const end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, value);
  if (error == std::errc() && stop == end) return value;
  const double real = parse_number(digits).value_or(-1);
  if (real < 0 || real > 0x1p53 || real != std::floor(real)) return std::nullopt;
  return static_cast<std::uint64_t>(real);
}

}  // namespace

CLI::Validator integer_in_range(std::uint64_t minimum, std::uint64_t maximum) {
  const auto check = [=](std::string& text) -> std::string {
    const std::optional<std::uint64_t> value = parse_integer_argument(text);
    if (!value || *value < minimum || *value > maximum) {
      return fmt::format("must be an integer from {} to {}, not {}", format_grouped(minimum),
                         format_grouped(maximum), quote_string(text));
    }
    text = std::to_string(*value);
    return "";
  };
  return {check, ""};
}

CLI::Validator power_of_two(std::uint64_t minimum, std::uint64_t maximum) {
  const auto check = [=](std::string& text) -> std::string {
    const std::uint64_t value = parse_integer_argument(text).value_or(0);
    if (value < minimum || value > maximum || (value & (value - 1)) != 0) {
      return fmt::format("must be a power of two from {} to {}, not {}", format_grouped(minimum),
                         format_grouped(maximum), quote_string(text));
    }
    text = std::to_string(value);
    return "";
  };
  return {check, ""};
}

CLI::Validator real_in_range(double minimum, double maximum) {
  const auto check = [=](const std::string& text) -> std::string {
    const std::optional<double> value = parse_number(text);
    if (value && *value >= minimum && *value <= maximum) return "";
    return fmt::format("must be a number from {} to {}, not {}", minimum, maximum,
                       quote_string(text));
  };
  return {check, ""};
}

void add_json_flag(CLI::App& command, bool& json) {
  command.add_flag("--json", json, "Print one JSON object instead of the table")
      ->each(record_format_flag);
}

void add_csv_flag(CLI::App& command, bool& csv) {
  CLI::Option* const flag = command.add_flag("--csv", csv, "Print the table as CSV");
  flag->each(record_format_flag);
  if (CLI::Option* const json = command.get_option_no_throw("--json")) flag->excludes(json);
}

bool is_machine_readable_output() { return has_format_flag; }

void print_warning(std::string_view message) {
  const std::string line = fmt::format("pulsesim: {}\n", message);
  std::fwrite(line.data(), 1, line.size(), stderr);
}

void add_seed_option(CLI::App& command, std::uint64_t& seed) {
  command.add_option("--seed", seed, "The same seed gives the same result")
      ->transform(integer_in_range(0, std::numeric_limits<std::uint64_t>::max()))
      ->capture_default_str();
}

void add_threads_option(CLI::App& command) {
  const auto limit = [](std::size_t threads) {
    static const tbb::global_control control(tbb::global_control::max_allowed_parallelism, threads);
  };
  command
      .add_option_function<std::size_t>("--threads", limit, "Threads to use (default: every core)")
      ->transform(integer_in_range(1, 4096));
}

}  // namespace pulsesim::cli
