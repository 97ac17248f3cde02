// pulsesim taps: delays and tap-offs of a PRBS.
#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <optional>

#include "sim/sequence/taps/delay_finder.h"
#include "sim/sequence/taps/notation.h"
#include "sim/sequence/taps/plan.h"
#include "sim/support/csv_writer.h"
#include "sim/support/error.h"
#include "sim/support/output_file.h"
#include "sim/support/text.h"
#include "tools/pulsesim/options.h"

namespace pulsesim::cli {
namespace {

struct TapsOptions {
  std::optional<int> bits;
  std::optional<std::string> feedback;
  std::vector<std::string> delays;
  std::vector<std::string> stages;
  std::optional<std::size_t> outputs;
  std::optional<std::uint64_t> tolerance;
  taps::PlanConstraints limits;
  std::string method = "anneal";
  int scheme = 1;
  taps::SearchSettings search;
  std::optional<std::string> verilog;
  bool json = false;
  bool csv = false;
};

taps::ShiftRegister select_taps_register(const TapsOptions& options) {
  if (!options.feedback) return taps::ShiftRegister::make_maximal(options.bits.value_or(27));
  const taps::ShiftRegister given = taps::parse_feedback(*options.feedback);
  if (options.bits.value_or(given.get_stage_count()) == given.get_stage_count()) return given;
  throw InputError(fmt::format("--feedback ends at stage {}, but --bits is {}",
                               given.get_stage_count(), options.bits.value_or(0)));
}

std::vector<taps::TapOff> look_up_taps(const TapsOptions& options,
                                       const taps::ShiftRegister& prbs) {
  std::vector<taps::TapOff> outputs;
  for (const std::string& text : options.delays) {
    const bool is_negative = text.starts_with('-');
    std::string digits = text.substr(is_negative ? 1 : 0);
    const std::string problem = integer_in_range(0, INT64_MAX)(digits);
    if (!problem.empty()) throw InputError("--delay, after any minus sign, " + problem);
    const std::uint64_t cycle_count = std::stoull(digits) % prbs.get_period();
    const std::uint64_t delay =
        is_negative ? (prbs.get_period() - cycle_count) % prbs.get_period() : cycle_count;
    outputs.push_back({prbs.compute_stages(delay), delay});
  }
  for (const std::string& text : options.stages) {
    const taps::Stages stages = taps::parse_stages(text, prbs.get_stage_count());
    outputs.push_back({stages, taps::DelayFinder(prbs, 1).find_delay(stages)});
  }
  return outputs;
}

std::string format_taps_advice(const taps::InfeasiblePlanError& error) {
  std::vector<std::string> tap_options;
  if (error.min_tap_count)
    tap_options.push_back(fmt::format("--min-taps {}", *error.min_tap_count));
  if (error.max_tap_count)
    tap_options.push_back(fmt::format("--max-taps {}", *error.max_tap_count));
  std::vector<std::string> alternatives;
  if (error.tolerance) alternatives.push_back(fmt::format("--tolerance {}", *error.tolerance));
  if (!tap_options.empty()) alternatives.push_back(fmt::format("{}", fmt::join(tap_options, " ")));
  if (alternatives.empty()) return "raise --max-taps or --tolerance, or lower --outputs";
  return fmt::format("a plan exists with {}", fmt::join(alternatives, ", or with "));
}

taps::Plan plan_requested_taps(const TapsOptions& options, const taps::ShiftRegister& prbs) {
  taps::PlanConstraints limits = options.limits;
  limits.output_count = options.outputs.value_or(1);
  limits.tolerance = options.tolerance.value_or(prbs.get_period());
  taps::SearchSettings search = options.search;
  search.method = options.method == "genetic" ? taps::Method::kGenetic
                  : options.scheme == 1       ? taps::Method::kAnnealInTurn
                                              : taps::Method::kAnnealTogether;
  try {
    return taps::plan_tap_offs(prbs, limits, search);
  } catch (const taps::InfeasiblePlanError& error) {
    throw InputError(fmt::format("{}; {}", error.what(), format_taps_advice(error)));
  }
}

void print_taps_csv(const taps::Plan& plan, bool is_planned) {
  CsvWriter csv;
  csv.add_header({"output", "delay", "error", "stages"});
  for (std::size_t index = 0; index < plan.outputs.size(); ++index) {
    const taps::TapOff& output = plan.outputs[index];
    csv.add_integer(index + 1).add_integer(output.delay);
    csv.add_text(is_planned ? std::to_string(output.error) : "");
    csv.add_text(fmt::format("{}", fmt::join(taps::list_stages(output.stages), " "))).end_row();
  }
  fmt::print("{}", csv.take_text());
}

void print_taps_json(const taps::ShiftRegister& prbs, const taps::Plan& plan, bool is_planned) {
  nlohmann::ordered_json result;
  result["bits"] = prbs.get_stage_count();
  result["feedback"] = taps::list_stages(prbs.get_feedback());
  result["period"] = prbs.get_period();
  result["patterns"] = taps::count_patterns(prbs.get_stage_count(), plan.limits);
  result["essential_patterns"] =
      taps::count_essential_patterns(prbs.get_stage_count(), plan.limits);
  if (is_planned) {
    result["tolerance"] = plan.limits.tolerance;
    result["cost"] = taps::compute_plan_cost(plan.outputs);
    result["loads"] = taps::compute_stage_loads(prbs.get_stage_count(), plan.outputs);
  }
  result["outputs"] = nlohmann::ordered_json::array();
  for (const taps::TapOff& output : plan.outputs) {
    nlohmann::ordered_json& entry = result["outputs"].emplace_back();
    entry["stages"] = taps::list_stages(output.stages);
    entry["delay"] = output.delay;
    if (is_planned) entry["error"] = output.error;
  }
  fmt::print("{}\n", result.dump());
}

void print_taps_table(const taps::ShiftRegister& prbs, const taps::Plan& plan, bool is_planned) {
  fmt::print("feedback  stages {} ({})\nperiod    {}\n",
             fmt::join(taps::list_stages(prbs.get_feedback()), " "),
             taps::format_feedback_polynomial(prbs.get_feedback()),
             format_grouped(prbs.get_period()));
  if (is_planned || plan.outputs.empty()) {
    fmt::print("patterns  {} of {} to {} taps, {} of them essential\n",
               format_grouped(taps::count_patterns(prbs.get_stage_count(), plan.limits)),
               plan.limits.min_tap_count,
               std::min(plan.limits.max_tap_count, prbs.get_stage_count()),
               format_grouped(taps::count_essential_patterns(prbs.get_stage_count(), plan.limits)));
  }
  if (!is_planned) {
    for (const taps::TapOff& output : plan.outputs) {
      fmt::print("delay     {} is stages {} ({})\n", format_grouped(output.delay),
                 fmt::join(taps::list_stages(output.stages), " "),
                 taps::format_stages_polynomial(output.stages));
    }
    return;
  }
  fmt::print("\noutput          delay       error  stages\n");
  for (std::size_t k = 0; k < plan.outputs.size(); ++k) {
    const taps::TapOff& output = plan.outputs[k];
    fmt::print("{:>6}  {:>13}  {:>+10}  {}\n", k + 1, format_grouped(output.delay), output.error,
               fmt::join(taps::list_stages(output.stages), " "));
  }
  fmt::print("\ntolerance {}\nloads     {}\ncost      {:.2f}\n",
             format_grouped(plan.limits.tolerance),
             fmt::join(taps::compute_stage_loads(prbs.get_stage_count(), plan.outputs), " "),
             taps::compute_plan_cost(plan.outputs));
}

void run_taps(const TapsOptions& options) {
  const taps::ShiftRegister prbs = select_taps_register(options);
  if (options.limits.min_tap_count >
      std::min(options.limits.max_tap_count, prbs.get_stage_count())) {
    throw InputError("--min-taps is more than --max-taps, or than the register has stages");
  }
  check_file_arguments({}, {{"--verilog", options.verilog}});
  std::optional<OutputFile> file;
  if (options.verilog) file.emplace(*options.verilog);
  const bool is_planned = options.outputs.has_value();
  const taps::Plan plan = is_planned ? plan_requested_taps(options, prbs)
                                     : taps::Plan{options.limits, look_up_taps(options, prbs)};
  if (file) {
    if (plan.outputs.empty()) throw InputError("--verilog needs --outputs, --delay or --stages");
    file->write(taps::format_parameters(prbs, plan.outputs));
    file->commit();
  }
  if (options.csv) return print_taps_csv(plan, is_planned);
  (options.json ? print_taps_json : print_taps_table)(prbs, plan, is_planned);
}

}  // namespace

void add_taps_command(CLI::App& app) {
  auto [command, options] = add_command<TapsOptions>(
      app, "taps", "Plan PRBS tap-offs, or convert between taps and delays",
      "pulsesim taps --bits 27 --outputs 38 --tolerance 100000\n"
      "  pulsesim taps --feedback D^4+D^3+1 --delay 13 --stages 1,2,4",
      run_taps);
  command
      .add_option("--bits", options.bits, "Stages of the register (default: 27, as on the chip)")
      ->transform(integer_in_range(taps::kMinBits, taps::kMaxBits));
  command.add_option("--feedback", options.feedback,
                     "Feedback, as 3,4 or D^4+D^3+1 (default: a primitive one)");
  auto* const plan =
      command.add_option("--outputs", options.outputs, "Plan this number of tap-offs")
          ->transform(integer_in_range(1, taps::kMaxOutputs));
  command.add_option("--delay", options.delays, "Find the stages that give these delays")
      ->excludes(plan);
  command.add_option("--stages", options.stages, "Find the delay of 1,2,4 or D^3+D+1")
      ->allow_extra_args(false)
      ->excludes(plan);
  command
      .add_option(
          "--tolerance", options.tolerance,
          "Largest error of a delay, in clocks (default and maximum: under half the spacing)")
      ->transform(integer_in_range(0, INT64_MAX))
      ->needs(plan);
  command.add_option("--min-taps", options.limits.min_tap_count, "Minimum stages in one XOR")
      ->transform(integer_in_range(1, taps::kMaxBits))
      ->capture_default_str();
  command.add_option("--max-taps", options.limits.max_tap_count, "Maximum stages in one XOR")
      ->transform(integer_in_range(1, taps::kMaxBits))
      ->capture_default_str();
  command.add_option("--method", options.method, "How to search")
      ->check(CLI::IsMember({"anneal", "genetic"}))
      ->capture_default_str();
  command.add_option("--scheme", options.scheme, "Anneal one output at a time (1) or several (2)")
      ->transform(integer_in_range(1, 2))
      ->capture_default_str();
  command.add_option("--effort", options.search.effort, "Multiplier of the search length")
      ->check(real_in_range(0.001, 10000))
      ->capture_default_str();
  command.add_option("--verilog", options.verilog, "Write the parameters of pn_tap_offs to a file");
  add_seed_option(command, options.search.seed);
  add_json_flag(command, options.json);
  add_csv_flag(command, options.csv);
}

}  // namespace pulsesim::cli
