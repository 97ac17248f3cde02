#include "sim/logic/lanes/design_archive.h"

#include <cstring>
#include <stdexcept>

namespace pulsesim::lanes {
namespace {

/// Calls copy(pointer, size) for each scalar in `value`, to read or write it. Containers are
/// resized to the size that `copy` leaves.
template <class Copy, class Type>
void transfer(const Copy& copy, Type& value) {
  if constexpr (std::is_scalar_v<Type>) {
    copy(&value, sizeof value);
  } else if constexpr (requires { value.size(); }) {
    if constexpr (requires { value.resize(0); }) {
      std::size_t size = value.size();
      transfer(copy, size);
      value.resize(size);
    }
    for (auto& element : value) transfer(copy, element);
  } else if constexpr (requires { value.has_value(); }) {
    bool has_value = value.has_value();
    transfer(copy, has_value);
    if (has_value) transfer(copy, value ? *value : value.emplace());
  } else {
    std::apply([&](auto&... fields) { (transfer(copy, fields), ...); }, tie_fields(value));
  }
}

}  // namespace

static auto tie_fields(Operation& o) {
  return std::tie(o.opcode, o.operands, o.address.buffer, o.address.index, o.immediate);
}
static auto tie_fields(Stage& s) {
  return std::tie(s.program.operations, s.export_count, s.reset_state);
}
static auto tie_fields(FastPath& f) { return std::tie(f.guard, f.program.operations); }
static auto tie_fields(DesignArchive& a) { return std::tie(a.rejection, a.designs); }
static auto tie_fields(StagedDesign& d) {
  return std::tie(d.load, d.prepare, d.shared, d.instance, d.pattern, d.fast_path, d.period_clocks,
                  d.port_pin_count, d.settings_pin_count, d.sample_points, d.counted_outputs,
                  d.lfsr_matrix, d.state_horizon.transitions, d.input_horizon.transitions);
}

std::string serialize_archive(DesignArchive archive) {
  std::string bytes;
  transfer([&](void* field, std::size_t size) { bytes.append(static_cast<char*>(field), size); },
           archive);
  return bytes;
}

DesignArchive deserialize_archive(std::string_view bytes) {
  DesignArchive archive;
  transfer(
      [&](void* field, std::size_t size) {
        if (size > bytes.size()) throw std::logic_error("a design archive is truncated");
        std::memcpy(field, bytes.data(), size);
        bytes.remove_prefix(size);
      },
      archive);
  return archive;
}

}  // namespace pulsesim::lanes
