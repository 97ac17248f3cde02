// pulsesim wdl: replays a stimulus on a built-in part or a user's design.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/logic/netlist_dut/netlist_dut.h"
#include "sim/logic/wdl/replay.h"
#include "sim/logic/wdl/testbench.h"
#include "sim/neuron/parts/parts.h"
#include "sim/support/text.h"
#include "tools/pulsesim/design_options.h"
#include "tools/pulsesim/trace_options.h"

namespace pulsesim::cli {
namespace {

struct WdlOptions {
  std::string file, part;
  logic::DesignSpec design;
  std::optional<std::string> engine;
  wdl::ReplayOptions replay;
  std::uint64_t seed = 0;
  bool list = false;
  bool json = false;
};

/// Prints the pins of one DUT, unless the output is JSON, and returns its JSON entry.
nlohmann::json list_wdl_pins(const std::string& name, const logic::Dut& dut,
                             const std::vector<wdl::Pin>& pins, bool json) {
  constexpr const char* kDirections[] = {"Input", "Output", "Inout", "inner"};
  if (!json) fmt::print("{}: {}\n", name, dut.get_module());
  nlohmann::json entries;
  for (const wdl::Pin& pin : pins) {
    const char* const direction = kDirections[static_cast<int>(pin.direction)];
    entries.push_back({{"name", pin.names.front()},
                       {"port", pin.port},
                       {"direction", to_lower_case(direction)},
                       {"width", pin.width},
                       {"lowest_bit", pin.lowest_bit},
                       {"meaning", pin.meaning}});
    if (json) continue;
    const std::string line =
        fmt::format("{:6} {:18} {:11} {}", direction,
                    pin.names.front() + wdl::format_range(pin.width, pin.lowest_bit),
                    pin.port == pin.names.front() ? "" : pin.port, pin.meaning);
    fmt::print("  {}\n", trim_whitespace(line));
  }
  return {{"name", name}, {"module", dut.get_module()}, {"pins", entries}};
}

/// Without inner signals, second names of a port, or ports that the thesis's part does not have.
std::vector<wdl::Pin> select_main_pins(const std::vector<wdl::Pin>& pins, bool includes_optional) {
  std::vector<wdl::Pin> selected;
  for (const wdl::Pin& pin : pins) {
    const auto is_same_port = [&](const wdl::Pin& earlier) {
      return wdl::drive_same_port(earlier, pin);
    };
    if (pin.direction == wdl::Direction::kInner || (pin.optional && !includes_optional)) continue;
    if (std::ranges::none_of(selected, is_same_port)) selected.push_back(pin);
  }
  return selected;
}

void list_wdl_parts(const WdlOptions& options) {
  nlohmann::json parts;
  if (!options.design.empty()) {
    const logic::Design design = load_user_design(options.design, logic::Optimization::kNone);
    const auto dut = logic::make_netlist_dut(design, [](std::string_view) { return true; });
    parts.push_back(list_wdl_pins(design.spec.top, *dut, wdl::list_pins(*dut), options.json));
  } else {
    for (const std::string& name : options.part.empty()
                                       ? neuron::get_part_names()
                                       : std::vector{to_lower_case(options.part)}) {
      const std::string resolved = neuron::resolve_part_name(name);
      const logic::Dut dut(resolved);
      const std::vector<wdl::Pin> pins = neuron::list_part_pins(dut);
      parts.push_back(list_wdl_pins(
          name, dut, options.part.empty() ? select_main_pins(pins, resolved == name) : pins,
          options.json));
    }
  }
  if (options.json) fmt::print("{}\n", nlohmann::json{{"parts", parts}}.dump());
}

/// The engine to use. The lane engine runs designs, and Verilator the built-in parts.
std::string select_wdl_engine(const WdlOptions& options) {
  const std::string native = options.design.empty() ? "verilator" : "lanes";
  const std::string engine = options.engine.value_or(native);
  if (engine == native || engine == "systemc") return engine;
  throw InputError(fmt::format("--engine must be {} or systemc for a {}", native,
                               options.design.empty() ? "built-in part" : "design"));
}

void check_wdl_files(const WdlOptions& options) {
  const std::string& testbench = options.replay.testbench;
  if (testbench == "-")
    throw InputError("--testbench needs a file name, because it also writes a .vectors file");
  std::vector<FileArgument> inputs{{"FILE", options.file}};
  for (const std::string& path : options.design.rtl_paths) inputs.push_back({"--rtl", path});
  check_file_arguments(inputs,
                       {{"--vcd", options.replay.trace.path},
                        {"--testbench", testbench},
                        {"--testbench's vectors",
                         testbench.empty() ? "" : wdl::Testbench::get_vectors_path(testbench)}});
}

void replay_wdl(const WdlOptions& options) {
  if (options.list) return list_wdl_parts(options);
  if (options.file.empty()) throw InputError("name a WDL file, or give --list");
  if (options.part.empty() && options.design.empty()) {
    throw InputError(
        "name a built-in part with --part (--list shows them), or a design with --rtl");
  }
  check_wdl_files(options);
  const std::string engine = select_wdl_engine(options);
  const TextFile stimulus = wdl::read_stimulus(options.file);
  wdl::ReplayOptions replay = options.replay;
  replay.in_systemc = engine == "systemc";
  replay.warn = print_warning;
  replay.trace_size_hint = "keep some of the clocks with --window FROM:TO";
  replay.interpreter.step_limit_hint = "; if the loop is finite, raise --max-steps";
  replay.interpreter.print = [&](const std::string& line) {
    fmt::print(options.json ? stderr : stdout, "{}\n", line);
  };

  std::unique_ptr<logic::Dut> dut;
  if (options.design.empty()) {
    dut = std::make_unique<logic::Dut>(neuron::resolve_part_name(options.part),
                                       static_cast<int>(options.seed % 0x7fffffff + 1));
    replay.scope = to_lower_case(options.part);
  } else {
    const logic::Design design = load_user_design(options.design, logic::Optimization::kNone);
    // A stimulus can only declare an inner signal whose name occurs in its text.
    dut = logic::make_netlist_dut(
        design, [&, text = to_lower_case(stimulus.get_text())](std::string_view name) {
          return replay.trace.inner || text.contains(to_lower_case(name));
        });
    replay.scope = logic::sanitize_trace_name(design.spec.top);
    replay.clock = design.clock;
  }
  const wdl::ReplayResult result = wdl::replay(
      stimulus, *dut, options.design.empty() ? neuron::list_part_pins(*dut) : wdl::list_pins(*dut),
      replay);
  if (options.json) {
    const nlohmann::json summary = {{"part", replay.scope},
                                    {"engine", engine},
                                    {"steps", result.step_count},
                                    {"time_ns", result.time},
                                    {"expectations", result.expectation_count}};
    return fmt::print("{}\n", summary.dump());
  }
  fmt::print("{}: {} ns in {} steps; expectations met: {}\n", replay.scope,
             format_grouped(result.time), format_grouped(result.step_count),
             format_grouped(result.expectation_count));
}

}  // namespace

void add_wdl_command(CLI::App& app) {
  auto [command, options] = add_command(
      app, "wdl", "Replay a WDL stimulus on a built-in part or your own design",
      "pulsesim wdl examples/wdl/prbs27.wdl --part prbs27 --vcd prbs27.vcd", replay_wdl);
  CLI::Option* const file = command.add_option("file", options.file, "The stimulus");
  CLI::Option* const part = command.add_option("--part", options.part,
                                               "The thesis's name for the part, or its RTL module");
  add_design_options(command, options.design);
  part->excludes("--rtl", "--top");
  command
      .add_flag("--list", options.list,
                "Show the parts and their pins; for one part or design, its inner signals too")
      ->excludes(file);
  add_trace_options(command, options.replay.trace);
  command.add_option("--testbench", options.replay.testbench,
                     "Write the replay as a Verilog testbench, for another simulator to check");
  command
      .add_option(
          "--engine", options.engine,
          "A plain loop (the default: verilator for a part, lanes for a design), or SystemC")
      ->transform(CLI::IsMember({"verilator", "lanes", "systemc"}, CLI::ignore_case));
  command
      .add_option("--max-steps", options.replay.interpreter.max_steps,
                  "Stop a stimulus after this many Simulates, as an infinite loop")
      ->transform(integer_in_range(1, 1'000'000'000'000'000))
      ->capture_default_str();
  add_seed_option(command, options.seed);
  add_json_flag(command, options.json);
}

}  // namespace pulsesim::cli
