#include "tools/pulsesim/design_options.h"

#include <fmt/format.h>

#include <ranges>

#include "sim/neuron/library/rtl_library.h"
#include "sim/support/error.h"
#include "sim/support/text.h"
#include "tools/pulsesim/options.h"

namespace pulsesim::cli {

void add_design_options(CLI::App& command, logic::DesignSpec& spec) {
  const auto add_repeated = [&](const char* name, std::vector<std::string>& values,
                                const char* value_name, const char* description) {
    command.add_option(name, values, description)
        ->type_name(value_name)
        ->allow_extra_args(false)
        ->group("Design");
  };
  add_repeated("--rtl", spec.rtl_paths, "FILE", "Verilog or SystemVerilog; may be repeated");
  command.add_option("--top", spec.top, "The top module, from those files or the RTL library")
      ->type_name("NAME")
      ->group("Design");
  add_repeated("-I", spec.include_directories, "DIR", "Search here for includes and modules");
  add_repeated("-D", spec.defines, "NAME[=VALUE]", "Define a macro");
  add_repeated("-G", spec.parameters, "NAME=VALUE", "Set a parameter of the top module");
  command.add_option("--clock", spec.clock, "The clock (default: inferred)")
      ->type_name("PORT")
      ->group("Design");
  add_repeated("--reset", spec.resets, "PORT[=LEVEL]",
               "A reset and its active level (default: inferred)");
}

logic::Design load_user_design(const logic::DesignSpec& spec, logic::Optimization optimization) {
  if (spec.empty())
    throw InputError("name a design with --rtl FILE, or a library module with --top");
  constexpr std::size_t kMaxWarningCount = 10;
  logic::Design design = logic::load_design(spec, get_rtl_library(), optimization);
  for (const std::string& warning : design.warnings | std::views::take(kMaxWarningCount)) {
    print_warning(warning);
  }
  if (design.warnings.size() > kMaxWarningCount) {
    print_warning(fmt::format("{} more warnings", design.warnings.size() - kMaxWarningCount));
  }
  return design;
}

std::string describe_design(const logic::Design& design) {
  const auto format_count = [](std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", format_grouped(count), noun, count == 1 ? "" : "s");
  };
  std::string text =
      fmt::format("{}: {}, {}", design.spec.top, format_count(design.netlist.gates.size(), "gate"),
                  format_count(design.netlist.flops.size(), "flip-flop"));
  if (!design.clock.empty()) text += ", clock " + design.clock;
  for (const logic::ResetPort& reset : design.resets) {
    text += fmt::format(", reset {} (active {})", reset.name, reset.active_level ? "high" : "low");
  }
  return escape_control_characters(text);
}

}  // namespace pulsesim::cli
