// What identifies a user's design: its source files and elaboration options.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pulsesim::logic {

struct SourceFile {
  std::string name;  ///< as shown in messages
  std::string text;
};

struct DesignSpec {
  std::vector<std::string> rtl_paths{};  ///< Verilog or SystemVerilog; "-" is standard input
  std::vector<SourceFile> sources{};     ///< further files, held in memory
  std::string top{};                     ///< empty: the one module that no other instantiates
  std::vector<std::string> include_directories{};  ///< searched for includes and for modules
  std::vector<std::string> defines{};              ///< NAME or NAME=VALUE
  std::vector<std::string> parameters{};           ///< NAME=VALUE, for the top module
  std::string clock{};                             ///< empty: inferred
  std::vector<std::string> resets{};               ///< PORT or PORT=LEVEL; empty: inferred
  bool is_resolved = false;                        ///< set by resolve_spec

  [[nodiscard]] bool empty() const { return rtl_paths.empty() && sources.empty() && top.empty(); }
};

/// Appends the files of `rtl_paths` to `sources` and their directories to `include_directories`,
/// infers `top`, and turns parameter values into Verilog literals. Throws InputError for an
/// unreadable file or an invalid name.
[[nodiscard]] DesignSpec resolve_spec(DesignSpec spec);

/// The top module of a resolved spec with its parameters, such as "stanh #(.STATES(8))".
[[nodiscard]] std::string format_instance_type(const DesignSpec& spec);

/// NAME and VALUE of "NAME=VALUE" or "NAME", without surrounding white space.
[[nodiscard]] std::pair<std::string, std::optional<std::string>> split_assignment(
    std::string_view text);

/// Modules that any design may instantiate: the text of each, by a path that ends in MODULE.v.
using RtlLibrary = std::map<std::string, std::string_view>;

}  // namespace pulsesim::logic
