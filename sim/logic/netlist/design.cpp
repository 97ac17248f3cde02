#include "sim/logic/netlist/design.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

#include "sim/logic/netlist/cache.h"
#include "sim/logic/netlist/control_ports.h"
#include "sim/logic/netlist/workspace.h"
#include "sim/support/error.h"

namespace pulsesim {
std::map<std::string, std::string_view> get_yosys_recipe();  // generated
}

namespace pulsesim::logic {
namespace {

/// Increase it when the same sources and recipe give another Netlist, or another cache layout.
constexpr int kNetlistFormatVersion = 1;

/// ABC takes minutes on more cells than this.
constexpr std::size_t kMaxOptimizedCellCount = 200'000;

constexpr std::string_view kOptimizeCommands =
    "abc -g AND,NAND,OR,NOR,XOR,XNOR,ANDNOT,ORNOT,MUX -script +strash;dc2;dch;amap,-m\nopt_clean";

std::string make_cache_key(const DesignSpec& spec, const RtlLibrary& library,
                           std::string_view optimize_commands) {
  std::vector<std::string> hashes;
  hashes.reserve(spec.sources.size() + library.size());
  for (const SourceFile& source : spec.sources) {
    hashes.push_back(hash_bytes(source.name) + hash_bytes(source.text));
  }
  for (const auto& [path, text] : library) hashes.push_back(hash_bytes(text));
  for (const auto& [path, text] : get_yosys_recipe()) hashes.push_back(hash_bytes(text));
  return hash_bytes(fmt::format("{} {} {} {} {} {} {} {}", kNetlistFormatVersion, hashes, spec.top,
                                spec.include_directories, spec.defines, spec.parameters,
                                optimize_commands, identify_program(get_yosys_program())));
}

CachedNetlist synthesize_netlist(Workspace& workspace, std::string_view optimize_commands) {
  const auto recipe = get_yosys_recipe();
  const std::string json_path = workspace.get_directory() / "netlist.json";
  CachedNetlist entry;
  std::string script = fmt::format(
      "design -push\nread_verilog {}\ndesign -stash simulation_map\ndesign -pop\n{}\nwrite_json "
      "{}\n",
      workspace.write_file("techmap.v", recipe.at("techmap.v")), recipe.at("lower.ys"), json_path);
  if (!optimize_commands.empty()) {
    // A failed assertion is the only conditional in a Yosys script. It leaves the first netlist.
    script += fmt::format("select -assert-max {} t:*\n{}\nwrite_json {}", kMaxOptimizedCellCount,
                          optimize_commands, json_path);
  }
  try {
    entry.warnings = workspace.run_yosys(script);
  } catch (const InputError& error) {
    if (!std::string_view(error.what()).starts_with("Assertion failed: selection")) throw;
  }
  try {
    entry.netlist = parse_netlist(read_bytes(json_path).value_or(""));
  } catch (const InputError& error) {
    throw InputError(workspace.restore_file_names(error.what()));
  }
  // Yosys's cell names contain the temporary directory.
  for (auto&& [index, gate] : std::views::enumerate(entry.netlist.gates)) {
    gate.name = fmt::format("g{}", index);
  }
  for (auto&& [index, flop] : std::views::enumerate(entry.netlist.flops)) {
    if (flop.name.contains('$')) flop.name = fmt::format("ff{}", index);
  }
  return entry;
}

}  // namespace

Design load_design(const DesignSpec& spec, const RtlLibrary& library, Optimization optimization) {
  Design design;
  design.spec = resolve_spec(spec);
  const std::string_view optimize_commands =
      optimization == Optimization::kGates ? kOptimizeCommands : "";
  const std::string key = make_cache_key(design.spec, library, optimize_commands);
  std::optional<CachedNetlist> entry = load_netlist(key);
  if (!entry) {
    Workspace workspace(design.spec, library);
    entry = synthesize_netlist(workspace, optimize_commands);
    if (const auto paths = workspace.list_dependencies()) {
      for (const std::string& path : *paths) entry->dependencies[path] = hash_file(path);
      store_netlist(key, *entry);
    }
  }
  design.netlist = std::move(entry->netlist);
  design.warnings = std::move(entry->warnings);
  resolve_control_ports(design);
  return design;
}

}  // namespace pulsesim::logic
