#include "tools/pulsesim/stimulus_options.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <fnmatch.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "sim/support/csv.h"
#include "sim/support/text.h"
#include "tools/pulsesim/options.h"

namespace pulsesim::cli {
namespace {

using sweep::InputKind;
using sweep::Level;

/// A decimal number, or an integer that starts with 0x or 0b.
std::optional<Level> parse_level(std::string_view text) {
  std::string digits = to_lower_case(text);
  std::erase(digits, '_');
  const bool is_negative = digits.starts_with('-');
  std::string_view magnitude = std::string_view(digits).substr(is_negative ? 1 : 0);
  const int base = magnitude.starts_with("0x") ? 16 : magnitude.starts_with("0b") ? 2 : 10;
  if (base != 10) magnitude.remove_prefix(2);
  std::uint64_t integer = 0;
  const char* const end = magnitude.data() + magnitude.size();
  const auto [stop, error] = std::from_chars(magnitude.data(), end, integer, base);
  if (error != std::errc() || stop != end) return parse_number(digits);
  return is_negative && integer != 0 ? -Level(integer) : Level(integer);
}

/// Collects the inputs in the order of their options, and then forms the points.
class StimulusBuilder {
 public:
  StimulusBuilder(const StimulusOptions& options, const logic::Design& design)
      : options_(options), design_(design), stimulus_(options.stimulus) {}

  sweep::Stimulus build() && {
    // A wildcard takes only the ports that no other option or column names.
    add_options(false);
    if (options_.inputs) read_table();
    add_options(true);
    check_completeness();
    add_correlations();
    if (stimulus_.lfsr_width != 0 && stimulus_.source != sweep::Source::kLfsr) {
      throw InputError("--lfsr-bits needs --source lfsr");
    }
    form_points();
    return std::move(stimulus_);
  }

 private:
  struct Input {
    sweep::InputStimulus stimulus;
    std::vector<Level> levels;  ///< a list, or a column of the table; empty until either is read
    bool is_column = false;
  };

  std::size_t get_width(const std::string& port) const {
    return design_.netlist.inputs.at(port).size();
  }

  Input* find_input(const std::string& port) {
    const auto found = std::ranges::find(
        inputs_, port, [](const Input& input) -> const auto& { return input.stimulus.port; });
    return found == inputs_.end() ? nullptr : &*found;
  }

  std::vector<std::string> list_undriven_ports() {
    std::vector<std::string> ports;
    for (const std::string& port : design_.netlist.port_order) {
      if (design_.netlist.inputs.contains(port) && port != design_.clock && !find_input(port) &&
          !std::ranges::contains(design_.resets, port, &logic::ResetPort::name)) {
        ports.push_back(port);
      }
    }
    return ports;
  }

  /// Why `level` does not suit the input; empty if it does.
  std::string check_level(const sweep::InputStimulus& input, Level level) const {
    if (input.kind == InputKind::kStream) {
      return level >= 0 && level <= 1 ? "" : "a density must be from 0 to 1";
    }
    const int width = static_cast<int>(std::min<std::size_t>(get_width(input.port), 64));
    const Level minimum = -std::ldexp(Level{1}, width - 1);
    const Level maximum = std::ldexp(Level{1}, width) - 1;
    if (level == std::floor(level) && level >= minimum && level <= maximum) return "";
    return fmt::format("a value must be an integer from {} to {}", format_level(minimum),
                       format_level(maximum));
  }

  std::vector<Level> parse_list(const sweep::InputStimulus& input, const std::string& list,
                                const std::string& context) const {
    std::vector<Level> levels;
    for (const std::string& item : split_option_list(list, ',')) {
      std::vector<Level> fields;
      for (const std::string& field : split_option_list(item, ':')) {
        const std::optional<Level> level = parse_level(field);
        if (!level) throw InputError(context + quote_string(field) + " is not a number");
        fields.push_back(*level);
      }
      if (fields.size() == 1) {
        levels.push_back(fields[0]);
        continue;
      }
      if (fields.size() == 2 && input.kind == InputKind::kValue) fields.push_back(1);
      if (fields.size() != 3) throw InputError(context + "a range is FROM:TO:STEP");
      const Level step_count = (fields[1] - fields[0]) / fields[2];
      if (!(step_count >= 0 && step_count < sweep::kMaxPointCount)) {
        throw InputError(context + "the step must lead from FROM to TO in fewer than " +
                         format_grouped(sweep::kMaxPointCount) + " steps");
      }
      for (int index = 0; index <= step_count + 1e-9; ++index) {
        const Level level = fields[0] + index * fields[2];
        // So that 0.1 + 2 * 0.1 is 0.3.
        levels.push_back(level == std::floor(level) ? level
                                                    : *parse_number(fmt::format("{:.15f}", level)));
      }
    }
    if (levels.empty()) throw InputError(context + "the list is empty");
    for (const Level level : levels) {
      if (const std::string cause = check_level(input, level); !cause.empty()) {
        throw InputError(context + cause + ", not " + format_level(level));
      }
    }
    return levels;
  }

  void add_input(const std::string& port, InputKind kind, const std::optional<std::string>& list,
                 const std::string& context) {
    if (!design_.netlist.inputs.contains(port)) {
      throw InputError(context + design_.spec.top + " has no input " + quote_string(port) +
                       format_suggestion(port, list_undriven_ports()));
    }
    const bool is_declared_reset =
        !design_.spec.resets.empty() &&
        std::ranges::contains(design_.resets, port, &logic::ResetPort::name);
    if (port == design_.clock || is_declared_reset) {
      throw InputError(context + quote_string(port) + " is the " +
                       (is_declared_reset ? "reset" : "clock"));
    }
    if (find_input(port)) throw InputError(context + quote_string(port) + " is driven twice");
    Input input{{port, kind}, {}};
    if (kind == InputKind::kRandom) {
      if (list) throw InputError(context + "expected only a port");
      input.levels = {0};
    } else if (list) {
      input.levels = parse_list(input.stimulus, *list, context);
    } else if (!options_.inputs || is_table_read_) {
      throw InputError(context + "expected PORT=LIST");
    }
    inputs_.push_back(std::move(input));
  }

  void add_options(bool takes_wildcards) {
    const auto add = [&](const char* option, InputKind kind, const std::string& argument) {
      const std::string context = fmt::format("{} {}: ", option, quote_string(argument));
      const auto [names, list] = logic::split_assignment(argument);
      if (names.empty()) throw InputError(context + "expected a port");
      for (const std::string& name : split_option_list(names, ',')) {
        if (name.contains('*') != takes_wildcards) continue;
        if (!takes_wildcards) {
          add_input(name, kind, list, context);
          continue;
        }
        for (const std::string& port : list_undriven_ports()) {
          if (fnmatch(name.c_str(), port.c_str(), 0) == 0) add_input(port, kind, list, context);
        }
      }
    };
    for (const std::string& text : options_.streams) add("--stream", InputKind::kStream, text);
    for (const std::string& text : options_.values) add("--value", InputKind::kValue, text);
    for (const std::string& text : options_.random_ports) add("--random", InputKind::kRandom, text);
  }

  /// A column for a 1-bit port holds densities, and one for a wider port values, unless an option
  /// without a list says otherwise.
  void read_table() {
    const CsvTable table = CsvTable::read(*options_.inputs);
    for (const std::string& port : list_undriven_ports()) {
      if (!table.find_column(port)) continue;
      inputs_.push_back(
          {{port, get_width(port) == 1 ? InputKind::kStream : InputKind::kValue}, {}});
    }
    row_count_ = table.get_row_count();
    for (Input& input : inputs_) {
      if (!input.levels.empty()) continue;
      const std::optional<std::size_t> column = table.find_column(input.stimulus.port);
      if (!column) {
        throw table.get_file().make_error("has no column " + quote_string(input.stimulus.port));
      }
      input.is_column = true;
      for (std::size_t row = 0; row < row_count_; ++row) {
        const std::string_view text = table.get_text(row, *column);
        const std::optional<Level> integer = text.contains('.') ? std::nullopt : parse_level(text);
        input.levels.push_back(integer ? *integer : table.get_number(row, *column));
        const std::string cause = check_level(input.stimulus, input.levels.back());
        if (!cause.empty()) throw table.make_error(row, *column, cause);
      }
    }
    if (std::ranges::none_of(inputs_, &Input::is_column)) {
      throw table.get_file().make_error(fmt::format(
          "has no column for an input that lacks an option ({})",
          escape_control_characters(fmt::to_string(fmt::join(list_undriven_ports(), ", ")))));
    }
    if (row_count_ == 0) throw table.get_file().make_error("has no rows");
    is_table_read_ = true;
  }

  void check_completeness() {
    const std::vector<std::string> ports = list_undriven_ports();
    if (ports.empty()) return;
    throw InputError(escape_control_characters(
        fmt::format("no stimulus for input {}; use --stream {}=DENSITY, --value {}=INTEGER or "
                    "--random {}, or --reset if it is a reset",
                    fmt::join(ports, ", "), ports[0], ports[0], ports[0])));
  }

  void add_correlations() {
    std::set<std::string> seen;
    for (const std::string& argument : options_.correlations) {
      const std::string context = "--correlate " + quote_string(argument) + ": ";
      const std::vector<std::string> ports = split_option_list(argument, ',');
      if (ports.size() < 2) throw InputError(context + "expected two or more ports");
      for (const std::string& port : ports) {
        const Input* const input = find_input(port);
        if (input == nullptr || input->stimulus.kind != InputKind::kStream) {
          throw InputError(context + quote_string(port) + " is not a stream");
        }
        if (get_width(port) != get_width(ports[0])) {
          throw InputError(context + "the ports differ in width");
        }
        if (!seen.insert(port).second) {
          throw InputError(context + quote_string(port) + " is listed twice");
        }
      }
      stimulus_.correlated_ports.push_back(ports);
    }
  }

  /// The product of the table's rows and the lists. The last list varies fastest.
  void form_points() {
    std::size_t list_product = 1;
    for (const Input& input : inputs_) {
      stimulus_.inputs.push_back(input.stimulus);
      if (!input.is_column) list_product *= input.levels.size();
      if (list_product * row_count_ > sweep::kMaxPointCount) {
        throw InputError("there are more than " + format_grouped(sweep::kMaxPointCount) +
                         " points");
      }
    }
    stimulus_.point_count = list_product * row_count_;
    for (std::size_t point = 0; point < stimulus_.point_count; ++point) {
      std::size_t period = list_product;
      for (const Input& input : inputs_) {
        if (!input.is_column) period /= input.levels.size();
        stimulus_.levels.push_back(
            input.levels[input.is_column ? point / list_product
                                         : point / period % input.levels.size()]);
      }
    }
  }

  const StimulusOptions& options_;
  const logic::Design& design_;
  sweep::Stimulus stimulus_;
  std::vector<Input> inputs_;
  std::size_t row_count_ = 1;
  bool is_table_read_ = false;
};

}  // namespace

std::vector<std::string> split_option_list(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (const auto part : std::views::split(text, separator)) {
    parts.emplace_back(trim_whitespace(std::string_view(part)));
  }
  return parts;
}

std::string format_level(Level level) {
  if (level == std::floor(level) && std::abs(level) <= 0x1p64) return fmt::format("{:.0f}", level);
  return fmt::to_string(static_cast<double>(level));
}

void add_stimulus_options(CLI::App& command, StimulusOptions& options) {
  const auto add = [&](const char* name, auto& value, const char* type, const char* description) {
    return command.add_option(name, value, description)
        ->type_name(type)
        ->allow_extra_args(false)
        ->group("Stimulus");
  };
  sweep::Stimulus& stimulus = options.stimulus;
  add("--stream", options.streams, "PORT=LIST",
      "Pulse streams of these densities: 0.3 or 0.1,0.5 or FROM:TO:STEP");
  add("--value", options.values, "PORT=LIST", "Constant integers");
  add("--random", options.random_ports, "PORT",
      "New uniform bits on each cycle; '*' is a wildcard");
  add("--inputs", options.inputs, "CSV", "The points, with a column for each port");
  static const std::map<std::string, sweep::Source> kSources{{"random", sweep::Source::kRandom},
                                                             {"lfsr", sweep::Source::kLfsr},
                                                             {"sobol", sweep::Source::kSobol}};
  command
      .add_option_function<std::string>(
          "--source", [&stimulus](const std::string& name) { stimulus.source = kSources.at(name); },
          "What the streams are encoded with (default: random)")
      ->transform(CLI::IsMember(kSources, CLI::ignore_case))
      ->group("Stimulus");
  add("--lfsr-bits", stimulus.lfsr_width, "N", "The LFSR's width (default: log2 of --cycles)")
      ->transform(integer_in_range(sweep::kMinLfsrWidth, sweep::kMaxLfsrWidth));
  add("--correlate", options.correlations, "A,B", "Streams that share their source");
  add("--cycles", stimulus.cycle_count, "N", "Cycles that are counted in each trial")
      ->transform(integer_in_range(1, sweep::kMaxCycleCount))
      ->capture_default_str();
  add("--warmup", stimulus.warmup_cycle_count, "N", "Cycles before them")
      ->transform(integer_in_range(0, sweep::kMaxCycleCount))
      ->capture_default_str();
  add("--trials", stimulus.trial_count, "N", "Independent runs of each point")
      ->transform(integer_in_range(1, sweep::kMaxTrialCount))
      ->capture_default_str();
  add_seed_option(command, stimulus.seed);
}

sweep::Stimulus make_stimulus(const StimulusOptions& options, const logic::Design& design) {
  return StimulusBuilder(options, design).build();
}

}  // namespace pulsesim::cli
