#include "sim/logic/netlist/cache.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <cstdlib>
#include <cstring>

#include "sim/logic/netlist/workspace.h"
#include "sim/support/error.h"
#include "sim/support/output_file.h"

namespace pulsesim::logic {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kHashLength = 32;
constexpr std::string_view kEntryExtension = ".pulsesim-cache";

std::string get_environment(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

/// Empty if the environment names no cache directory.
fs::path get_entry_path(const std::string& key) {
  for (const auto& [variable, subdirectory] : {std::pair{"PULSESIM_CACHE", ""},
                                               {"XDG_CACHE_HOME", "pulsesim"},
                                               {"HOME", ".cache/pulsesim"}}) {
    const fs::path root = get_environment(variable);
    if (!root.empty()) return root / subdirectory / (key + std::string(kEntryExtension));
  }
  return {};
}

/// Copies values to `output` or from `input`, so that the layout is written down once.
template <bool kIsWriter>
struct Archive {
  std::string output{};
  std::string_view input{};

  void transfer_bytes(void* data, std::size_t size) {
    if constexpr (kIsWriter) {
      output.append(static_cast<const char*>(data), size);
    } else {
      input.remove_prefix(input.copy(static_cast<char*>(data), size));
    }
  }

  template <class Value>
  void transfer(Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      transfer_bytes(&value, sizeof value);
    } else if constexpr (requires { value.second; }) {
      transfer_all(value.first, value.second);
    } else {
      auto count = static_cast<std::uint32_t>(value.size());
      transfer(count);
      value.resize(count);
      if constexpr (std::is_same_v<Value, std::string>) {
        transfer_bytes(value.data(), count);
      } else {
        for (auto& element : value) transfer(element);
      }
    }
  }

  template <class Mapped>
  void transfer(std::map<std::string, Mapped>& map) {
    std::vector<std::pair<std::string, Mapped>> entries(map.begin(), map.end());
    transfer(entries);
    map.insert(entries.begin(), entries.end());
  }

  void transfer(std::set<std::string>& set) {
    std::vector<std::string> entries(set.begin(), set.end());
    transfer(entries);
    set.insert(entries.begin(), entries.end());
  }

  void transfer(Netlist::Gate& gate) { transfer_all(gate.function, gate.in, gate.out, gate.name); }

  void transfer(Netlist::Flop& flop) {
    transfer_all(flop.d, flop.q, flop.reset_n, flop.reset_value, flop.name, flop.initial_value);
  }

  void transfer(CachedNetlist& entry) {
    Netlist& netlist = entry.netlist;
    transfer_all(entry.dependencies, entry.warnings, netlist.nets, netlist.gates, netlist.flops,
                 netlist.inputs, netlist.outputs, netlist.wires, netlist.port_order,
                 netlist.signed_ports, netlist.lowest_bits, netlist.clock, netlist.has_async_load);
  }

  void transfer_all(auto&... values) { (transfer(values), ...); }
};

}  // namespace

std::string hash_bytes(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string hash_file(const std::string& path) {
  return read_bytes(path).transform(hash_bytes).value_or("");
}

std::string identify_program(const std::string& name) {
  const std::optional<std::string> path = find_program(name);
  if (!path) return "";
  return fmt::format("{} {} {}", fs::canonical(*path).string(), fs::file_size(*path),
                     fs::last_write_time(*path).time_since_epoch().count());
}

std::optional<std::string> read_cache(const std::string& key) {
  const fs::path path = get_entry_path(key);
  std::optional<std::string> bytes = read_bytes(path);
  if (!bytes || bytes->size() < kHashLength) return std::nullopt;
  const std::size_t size = bytes->size() - kHashLength;
  if (!bytes->ends_with(hash_bytes({bytes->data(), size}))) return std::nullopt;
  bytes->resize(size);
  std::error_code ignored;
  fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
  return bytes;
}

void write_cache(const std::string& key, std::string_view bytes) try {
  const fs::path path = get_entry_path(key);
  fs::create_directories(path.parent_path());
  OutputFile file(path);
  file.write(bytes);
  file.write(hash_bytes(bytes));
  file.commit();
  const auto expiry = fs::file_time_type::clock::now() - std::chrono::days(30);
  for (const fs::directory_entry& entry : fs::directory_iterator(path.parent_path())) {
    if (entry.path().extension() == kEntryExtension && entry.last_write_time() < expiry) {
      fs::remove(entry.path());
    }
  }
} catch (const fs::filesystem_error&) {  // NOLINT(bugprone-empty-catch): the cache is optional
} catch (const InputError&) {            // NOLINT(bugprone-empty-catch)
}

std::optional<CachedNetlist> load_netlist(const std::string& key) {
  const std::optional<std::string> bytes = read_cache(key);
  if (!bytes) return std::nullopt;
  CachedNetlist entry;
  Archive<false>{.input = *bytes}.transfer(entry);
  for (const auto& [path, hash] : entry.dependencies) {
    if (hash_file(path) != hash) return std::nullopt;
  }
  return entry;
}

void store_netlist(const std::string& key, CachedNetlist& entry) {
  Archive<true> archive;
  archive.transfer(entry);
  write_cache(key, archive.output);
}

}  // namespace pulsesim::logic
