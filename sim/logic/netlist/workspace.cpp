#include "sim/logic/netlist/workspace.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <ranges>
#include <set>
#include <sstream>

#include "sim/support/error.h"
#include "sim/support/text.h"

namespace pulsesim::logic {
namespace {

namespace fs = std::filesystem;

constexpr const char* kIgnoredWarnings =
    "tri-state|Replacing memory|did not match any|translate_off|Async reset value|System task";

std::vector<std::string> split_lines(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    if (!line.empty()) lines.push_back(escape_control_characters(line));
  }
  return lines;
}

/// The prerequisites of the make rule that `yosys -E` writes. A backslash precedes a space in one.
std::vector<std::string> parse_make_rule(std::string rule) {
  boost::replace_all(rule, "\\ ", std::string(1, '\0'));
  std::istringstream stream(rule.substr(rule.find(':') + 1));
  std::vector<std::string> paths;
  for (std::string path; stream >> path;) {
    std::ranges::replace(path, '\0', ' ');
    paths.push_back(path);
  }
  return paths;
}

/// For read_slang, which does not list its inputs: every path at which a string or a module name in
/// the sources could resolve. Nothing if a file name may be computed.
std::optional<std::vector<std::string>> scan_dependencies(const DesignSpec& spec) {
  std::set<fs::path> directories(spec.include_directories.begin(), spec.include_directories.end());
  directories.emplace("");
  std::set<std::string> paths;
  std::vector<SourceFile> worklist = spec.sources;
  const auto add_path = [&](const fs::path& path) {
    if (!paths.insert(path.lexically_normal()).second) return;
    if (const auto text = read_bytes(path)) worklist.push_back({path, *text});
  };
  while (!worklist.empty()) {
    const auto [name, text] = std::move(worklist.back());
    worklist.pop_back();
    if (text.contains("$readmem") || text.contains("`\"") || text.contains("`include `")) {
      return std::nullopt;
    }
    for (std::size_t at = 0; (at = text.find("`include", at)) != std::string::npos; ++at) {
      const std::size_t begin = text.find_first_of("\"<", at) + 1;
      const std::string included = text.substr(begin, text.find_first_of("\">", begin) - begin);
      add_path(fs::path(name).parent_path() / included);
      for (const fs::path& directory : directories) add_path(directory / included);
    }
    for (const fs::path& directory : directories) {
      for (const fs::path& path : fs::directory_iterator("." / directory)) {
        const bool is_source = path.extension() == ".v" || path.extension() == ".sv";
        if (is_source && text.contains(path.stem().string())) add_path(path);
      }
    }
  }
  return std::vector(paths.begin(), paths.end());
}

/// Yosys's errors, or all that it printed if it crashed.
std::string extract_errors(const std::string& output) {
  constexpr std::size_t kMaxLineCount = 10;
  std::vector<std::string> lines = split_lines(output);
  const auto is_error = [](const std::string& line) {
    return (line.contains("ERROR: ") && !line.contains("see full log")) || line.contains("error: ");
  };
  if (std::ranges::any_of(lines, is_error)) std::erase_if(lines, std::not_fn(is_error));
  std::string message = fmt::format("{}", fmt::join(lines | std::views::take(kMaxLineCount), "\n"));
  boost::replace_all(message, "ERROR: ", "");
  boost::replace_all(message, "`\\", "`");
  return message.empty() ? "Yosys stopped without a message; it may be out of memory" : message;
}

}  // namespace

std::string get_yosys_program() {
  const char* const program = std::getenv("YOSYS");
  return program != nullptr && *program != '\0' ? program : "yosys";
}

std::optional<std::string> read_bytes(const fs::path& path) {
  std::error_code error;
  const std::size_t size = fs::file_size(path, error);
  std::string bytes(error ? 0 : size, '\0');
  if (error || !std::ifstream(path, std::ios::binary).read(bytes.data(), size)) return std::nullopt;
  return bytes;
}

Workspace::Workspace(const DesignSpec& spec, const RtlLibrary& library)
    : spec_(resolve_spec(spec)) {
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) || std::strchr("/_.-", c); };
  if (!std::ranges::all_of(directory_.string(), is_plain)) {
    throw InputError("Yosys cannot work in " + quote_string(directory_.parent_path().string()) +
                     "; set TMPDIR to a path without spaces or punctuation");
  }
  std::string macros;
  for (const std::string& define : spec_.defines) {
    const auto [name, value] = split_assignment(define);
    macros += fmt::format("`define {} {}\n", name, value.value_or("1"));
  }
  source_paths_.push_back(write_file("defines.v", macros));
  for (const auto& [index, source] : std::views::enumerate(spec_.sources)) {
    const char* const extension = source.name.ends_with(".v") ? "v" : "sv";
    source_paths_.push_back(write_file(fmt::format("source{}.{}", index, extension), source.text));
  }
  for (const auto& [index, target] : std::views::enumerate(spec_.include_directories)) {
    search_paths_.push_back(directory_ / fmt::format("include{}", index));
    fs::create_directory_symlink(fs::current_path() / target, search_paths_.back());
  }
  search_paths_.push_back(directory_ / "library");
  fs::create_directory(search_paths_.back());
  for (const auto& [path, text] : library) write_file("library" / fs::path(path).filename(), text);
}

std::string Workspace::write_file(const std::string& name, std::string_view text) const {
  return temporary_directory_.write_file(name, text);
}

std::string Workspace::make_read_commands(Frontend frontend) const {
  const std::string sources = fmt::format("{}", fmt::join(source_paths_, " "));

  if (frontend == Frontend::kSlang) {
    std::string options;
    for (const std::string& parameter : spec_.parameters) {
      const std::string name = split_assignment(parameter).first;
      // slang ignores an unknown parameter.
      if (!spec_.sources.empty() && std::ranges::none_of(spec_.sources, [&](const auto& source) {
            return source.text.contains(name);
          })) {
        throw InputError(spec_.top + " has no parameter " + quote_string(name));
      }
      options += " -G " + parameter;
    }
    for (const std::string& path : search_paths_) options += fmt::format(" -I {0} -y {0}", path);
    return fmt::format(
        "read_slang --single-unit --libraries-inherit-macros --allow-use-before-declare "
        "--relax-enum-conversions --allow-dup-initial-drivers --ignore-timing --ignore-assertions "
        "--timescale 1ns/1ns --unroll-limit 10000000 --top {}{} {}\nhierarchy -check -auto-top\n",
        spec_.top, options, sources);
  }

  // Parameters are set by an instance, because `hierarchy -chparam` makes every value unsigned.
  const std::string parent =
      write_file("parameters.v", fmt::format("module pulsesim_parent;\n  {} top ();\nendmodule\n",
                                             format_instance_type(spec_)));
  return fmt::format(
      "verilog_defaults -push\n"
      "verilog_defaults -add -noblackbox -I{0}\n"
      "verilog_defaults -add {1}\n"
      "read_verilog -defer {2} {3}\n"
      "hierarchy -check -top pulsesim_parent -libdir {4}\n"
      "verilog_defaults -pop\n"
      "setattr -mod -set top 1 pulsesim_parent/top %M\n"
      "delete pulsesim_parent\n",
      fmt::join(search_paths_, " -I"), frontend == Frontend::kSystemVerilog ? "-sv" : "-nodpi",
      sources, parent, fmt::join(search_paths_, " -libdir "));
}

std::vector<std::string> Workspace::run_yosys(std::string_view commands) {
  const std::string yosys = require_program(get_yosys_program(), "yosys");
  const fs::path marker = directory_ / "elaborated";
  fs::remove(marker);
  const fs::path log_path = directory_ / "yosys.log";
  std::string error;
  // Yosys's own parser comes first, since it locates every wire and lists the files that it reads.
  // Verilog-2005 is for files that use a SystemVerilog keyword as a name.
  for (const Frontend frontend :
       {Frontend::kSystemVerilog, Frontend::kVerilog2005, Frontend::kSlang}) {
    frontend_ = frontend;
    const std::string script = write_file(
        "script.ys", fmt::format("{}tee -q -o {} log\n{}\n", make_read_commands(frontend),
                                 marker.string(), commands));
    const ProcessResult result = run_process(
        {yosys, "-q", "-w", kIgnoredWarnings, "-E", directory_ / "yosys.d", "-l",
         frontend == Frontend::kSlang ? log_path.c_str() : "/dev/null", "-s", script},
        {.environment = {"TMPDIR=" + directory_.string()}, .merge_standard_error = true});
    const std::string output = restore_file_names(result.standard_output);
    if (result.exit_status == 0) return split_lines(output);
    if (fs::exists(marker) || output.contains("defparam")) throw InputError(extract_errors(output));
    if (frontend == Frontend::kSystemVerilog) error = extract_errors(output);
    if (frontend != Frontend::kSlang || !error.contains("syntax error")) continue;
    if (output.contains("No such command: read_slang")) {
      error +=
          "\nIf this is valid SystemVerilog, use a Yosys that has read_slang, such as 0.69, and "
          "name it in the environment variable YOSYS.";
    } else {
      error = extract_errors(restore_file_names(read_bytes(log_path).value_or(output)));
    }
  }
  throw InputError(error);
}

std::optional<std::vector<std::string>> Workspace::list_dependencies() const {
  // Yosys writes no rule if its script ends with a failed assertion.
  const std::optional<std::string> rule = read_bytes(directory_ / "yosys.d");
  if (!rule || frontend_ == Frontend::kSlang) return scan_dependencies(spec_);
  std::vector<std::string> dependencies;
  for (const std::string& path : parse_make_rule(*rule)) {
    const auto root = std::ranges::find_if(
        search_paths_, [&](const std::string& prefix) { return path.starts_with(prefix + "/"); });
    if (root == search_paths_.end() && path.starts_with(directory_.string())) continue;
    const fs::path name = root == search_paths_.end() ? path : path.substr(root->size() + 1);
    dependencies.push_back(name);
    for (const fs::path parent : spec_.include_directories) dependencies.push_back(parent / name);
  }
  return dependencies;
}

std::string Workspace::restore_file_names(std::string text) const {
  // slang prints paths relative to the working directory.
  const std::string relative = fs::relative(directory_);
  const std::string absolute = directory_;
  boost::replace_all(text, absolute, "\x01");
  boost::replace_all(text, relative, "\x01");
  const auto restore = [&](const std::string& path, const std::string& name) {
    boost::replace_all(text, "\x01" + path.substr(absolute.size()),
                       escape_control_characters(name));
  };
  for (const auto& [index, source] : std::views::enumerate(spec_.sources)) {
    restore(source_paths_[index + 1], source.name);
  }
  for (const auto& [index, target] : std::views::enumerate(spec_.include_directories)) {
    restore(search_paths_[index] + "/", fs::path(target) / "");
  }
  boost::replace_all(text, "\x01/parameters.v:0: ", "");
  boost::replace_all(text, "\x01/parameters.v:2: ", "");
  boost::replace_all(text, "\x01/", "");
  boost::replace_all(text, " referenced in module `\\pulsesim_parent' in cell `\\top'", "");
  return text;
}

}  // namespace pulsesim::logic
