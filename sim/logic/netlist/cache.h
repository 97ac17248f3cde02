// Results of Yosys and Verilator that are kept between runs, in $PULSESIM_CACHE, or else in
// $XDG_CACHE_HOME/pulsesim or ~/.cache/pulsesim. Everything works without them, only slower.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sim/logic/netlist/netlist.h"

namespace pulsesim::logic {

/// 32 hexadecimal digits of XXH3-128.
[[nodiscard]] std::string hash_bytes(std::string_view bytes);

/// The path, size and modification time of a program on $PATH: its version, without starting it.
[[nodiscard]] std::string identify_program(const std::string& name);

/// The bytes stored under `key`, unless they are absent or corrupt.
[[nodiscard]] std::optional<std::string> read_cache(const std::string& key);

/// Stores `bytes` if it can, and removes entries that have not been read for 30 days.
void write_cache(const std::string& key, std::string_view bytes);

struct CachedNetlist {
  Netlist netlist;
  std::vector<std::string> warnings;
  std::map<std::string, std::string> dependencies;  ///< by path: hash_file()
};

/// The hash of a file's bytes; empty if there is no such file.
[[nodiscard]] std::string hash_file(const std::string& path);

/// The entry under `key`, unless it is absent or one of its dependencies has changed.
[[nodiscard]] std::optional<CachedNetlist> load_netlist(const std::string& key);

void store_netlist(const std::string& key, CachedNetlist& entry);

}  // namespace pulsesim::logic
