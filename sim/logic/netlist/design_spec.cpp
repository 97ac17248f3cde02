#include "sim/logic/netlist/design_spec.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <set>

#include "sim/support/error.h"
#include "sim/support/text.h"
#include "sim/support/text_file.h"

namespace pulsesim::logic {
namespace {

bool is_identifier_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '$';
}

/// The identifiers and keywords of Verilog text, outside comments and strings. A name after '.' or
/// ':' is a port or a label, and is left out.
std::vector<std::string_view> scan_identifiers(std::string_view text) {
  std::vector<std::string_view> identifiers;
  const auto skip_past = [&](std::string_view end, std::size_t offset) {
    const std::size_t found = text.find(end, offset);
    text.remove_prefix(found == std::string_view::npos ? text.size() : found + end.size());
  };
  for (char previous = ' '; !text.empty();) {
    const std::size_t length =
        std::ranges::find_if_not(text, is_identifier_character) - text.begin();
    if (length != 0) {
      if (previous != '.' && previous != ':') identifiers.push_back(text.substr(0, length));
      previous = ' ';
      text.remove_prefix(length);
    } else if (text.starts_with("//")) {
      skip_past("\n", 2);
    } else if (text.starts_with("/*")) {
      skip_past("*/", 2);
    } else if (text.starts_with('"')) {
      skip_past("\"", 1);
    } else {
      if (std::isspace(static_cast<unsigned char>(text[0])) == 0) previous = text[0];
      text.remove_prefix(1);
    }
  }
  return identifiers;
}

/// The one module whose name occurs in no other module.
std::string infer_top(const std::vector<SourceFile>& sources) {
  std::vector<std::string_view> candidates;
  std::set<std::string_view> referenced;
  for (const SourceFile& source : sources) {
    std::string_view previous;
    std::string_view module;
    for (const std::string_view identifier : scan_identifiers(source.text)) {
      if (identifier == "automatic" || identifier == "static") continue;
      if (previous == "module") {
        module = identifier;
        if (!std::ranges::contains(candidates, module)) candidates.push_back(module);
      } else if (identifier != module) {
        referenced.insert(identifier);
      }
      previous = identifier;
    }
  }
  if (candidates.empty()) throw InputError(sources.front().name + ": defines no module");
  std::vector<std::string_view> roots = candidates;
  std::erase_if(roots, [&](std::string_view name) { return referenced.contains(name); });
  if (roots.size() == 1) return std::string(roots.front());
  throw InputError(fmt::format("the top module is ambiguous; choose one of {}",
                               fmt::join(roots.empty() ? candidates : roots, ", ")));
}

SourceFile read_source(const std::string& path) {
  // Not a TextFile: comments in other encodings than UTF-8 are common, and harmless.
  std::string text = read_binary_file(path, 1024);
  if (text.contains('\0')) throw InputError(path + ": is not an ASCII or UTF-8 text file");
  if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
  return {path == "-" ? "stdin" : path, std::move(text)};
}

void check_identifier(std::string_view name, std::string_view role) {
  if (name.empty() || !std::ranges::all_of(name, is_identifier_character) || name[0] == '$' ||
      std::isdigit(static_cast<unsigned char>(name[0])) != 0) {
    throw InputError(fmt::format("{} {} is not a Verilog identifier", role, quote_string(name)));
  }
}

/// A number stays as it is, and anything else becomes a string literal.
std::string make_literal(std::string_view value) {
  const auto is_numeric = [](char c) { return is_identifier_character(c) || c == '\''; };
  const std::string_view magnitude = value.substr(value.starts_with('-') ? 1 : 0);
  if (parse_number(value) ||
      (magnitude.find_first_of("0123456789'") == 0 && std::ranges::all_of(magnitude, is_numeric))) {
    return std::string(value);
  }
  if (value.size() >= 2 && value.starts_with('"') && value.ends_with('"')) {
    value = value.substr(1, value.size() - 2);
  }
  std::string literal = "\"";
  for (const char c : value) {
    const bool is_plain = is_identifier_character(c) || c == '.' || c == '/' || c == '-';
    literal += is_plain ? std::string(1, c) : fmt::format("\\{:03o}", static_cast<std::uint8_t>(c));
  }
  return literal + '"';
}

}  // namespace

std::pair<std::string, std::optional<std::string>> split_assignment(std::string_view text) {
  const std::size_t equals = text.find('=');
  std::string name(trim_whitespace(text.substr(0, equals)));
  if (equals == std::string_view::npos) return {std::move(name), std::nullopt};
  return {std::move(name), std::string(trim_whitespace(text.substr(equals + 1)))};
}

std::string format_instance_type(const DesignSpec& spec) {
  if (spec.parameters.empty()) return spec.top;
  std::vector<std::string> overrides;
  for (const std::string& parameter : spec.parameters) {
    const auto [name, value] = split_assignment(parameter);
    overrides.push_back(fmt::format(".{}({})", name, *value));
  }
  return fmt::format("{} #({})", spec.top, fmt::join(overrides, ", "));
}

DesignSpec resolve_spec(DesignSpec spec) {
  if (spec.is_resolved) return spec;
  if (spec.empty()) throw InputError("the design has neither a source file nor a top module");
  for (const std::string& directory : spec.include_directories) {
    if (!std::filesystem::is_directory(directory)) {
      throw InputError("include directory " + quote_string(directory) + " does not exist");
    }
  }
  for (const std::string& path : spec.rtl_paths) {
    spec.sources.push_back(read_source(path));
    const std::string directory = std::filesystem::path(path).parent_path();
    if (!std::ranges::contains(spec.include_directories, directory)) {
      spec.include_directories.push_back(directory);
    }
  }
  if (spec.top.empty()) spec.top = infer_top(spec.sources);
  check_identifier(spec.top, "top module");
  for (const std::string& define : spec.defines) {
    check_identifier(split_assignment(define).first, "macro name");
    if (define.find_first_of("\r\n") != std::string::npos || define.ends_with('\\')) {
      throw InputError("macro definition " + quote_string(define) + " must be a single line");
    }
  }
  for (std::string& parameter : spec.parameters) {
    const auto [name, value] = split_assignment(parameter);
    check_identifier(name, "parameter name");
    if (!value || value->empty()) {
      throw InputError("parameter " + quote_string(name) + " needs a value, as in NAME=VALUE");
    }
    parameter = name + "=" + make_literal(*value);
  }
  spec.is_resolved = true;
  return spec;
}

}  // namespace pulsesim::logic
