// Reports group cells into blocks, by the name of the instance that contains them.
#pragma once

#include <string>
#include <string_view>

namespace pulsesim::logic {

/// The innermost instance in `path`, without its "u_": "counter" for "u_weights.u_counter.g12".
/// Empty at the top level.
[[nodiscard]] inline std::string get_block_name(std::string_view path) {
  const std::size_t end = path.rfind('.');
  if (end == std::string_view::npos) return "";
  path = path.substr(0, end);
  path.remove_prefix(path.rfind('.') + 1);
  return std::string(path.starts_with("u_") ? path.substr(2) : path);
}

}  // namespace pulsesim::logic
