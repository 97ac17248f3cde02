#include "sim/logic/synth/mapping.h"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "sim/logic/netlist/workspace.h"

namespace pulsesim {
std::map<std::string, std::string_view> get_synthesis_recipe();  // generated
}

namespace pulsesim::synth {
namespace {

/// Restricts the ABC command of generic.ys to @high_effort, and repeats it without mfs3 for the
/// rest.
void restrict_mfs3(std::string& script) {
  constexpr std::string_view kStep = ";mfs3,-a";
  const std::size_t step = script.find(kStep);
  const std::size_t line = script.rfind('\n', step) + 1;
  script.insert(step + kStep.size(),
                " @high_effort\n" + script.substr(line, step - line) + " @high_effort %n");
}

/// Copies the recipe and the library into the workspace, with their paths adjusted.
void write_recipe(const logic::Workspace& workspace, const TextFile& liberty,
                  const CellLibrary& cells) {
  const std::string liberty_path = workspace.write_file("cells.lib", liberty.get_text());
  const bool has_osu_cells = cells.cells.contains("INVX1") && cells.cells.contains("CLKBUF1");
  for (const auto& [name, original] : get_synthesis_recipe()) {
    std::string text(original);
    if (!has_osu_cells && text.starts_with("# OSU cells only")) text.clear();
    if (name == "generic.ys") restrict_mfs3(text);
    boost::replace_all(text, "scripts/yosys/", workspace.get_directory().string() + "/");
    boost::replace_all(text, "$LIBERTY", liberty_path);
    workspace.write_file(name, text);
  }
}

}  // namespace

Mapping map_to_cells(const logic::DesignSpec& spec, const logic::RtlLibrary& rtl_library,
                     const TextFile& liberty, const CellLibrary& cells,
                     const MappingOptions& options) {
  logic::Workspace workspace(spec, rtl_library);
  write_recipe(workspace, liberty, cells);
  std::string script =
      "rename -top {1}\nhierarchy -top {1}\nscript {0}/check.ys\nscript {0}/blocks.ys\n"
      "script {0}/effort.ys\n";
  if (options.writes_generic_verilog) {
    script +=
        "design -save blocks\nscript {0}/generic.ys\ntee -q -o {0}/gate_count select -count t:* "
        "t:*DFF* %d\n"
        "write_verilog -noattr {0}/generic.v\ndesign -load blocks\n";
  }
  script += "script {0}/cells.ys\nwrite_blif -gates -cname -conn -impltf -noalias {0}/cells.blif\n";
  if (options.writes_cell_verilog)
    script += "write_verilog -noattr -noexpr -simple-lhs {0}/cells.v\n";

  Mapping mapping;
  const std::filesystem::path& directory = workspace.get_directory();
  mapping.warnings =
      workspace.run_yosys(fmt::format(fmt::runtime(script), directory.string(), spec.top));
  const auto read_result = [&](const char* name) {
    return logic::read_bytes(directory / name).value_or("");
  };
  mapping.netlist = parse_cell_netlist(read_result("cells.blif"), cells);
  mapping.cell_verilog = read_result("cells.v");
  mapping.generic_verilog = read_result("generic.v");
  if (options.writes_generic_verilog)
    mapping.generic_gate_count = std::stoul(read_result("gate_count"));
  return mapping;
}

}  // namespace pulsesim::synth
