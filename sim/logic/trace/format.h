// What TraceFile needs from a file format. Times are in nanoseconds.
#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <string>

#include "sim/logic/trace/probe.h"
#include "sim/support/output_file.h"

namespace pulsesim::logic {

class TraceFormat {
 public:
  virtual ~TraceFormat() = default;

  virtual void enter_scope(const std::string& name) = 0;
  virtual void leave_scope() = 0;
  /// Signals are numbered from 0 as they are first declared. An earlier number adds a name to it.
  virtual void declare_signal(const Probe& probe, std::uint32_t signal) = 0;

  /// The first call ends the declarations.
  virtual void advance_time(std::uint64_t time) = 0;
  virtual void emit_change(std::uint32_t signal, const void* data, int width) = 0;

  /// The bytes written so far. It may lag by a block that is not yet compressed.
  virtual std::uint64_t get_size() const = 0;

  /// Completes the file's contents. Throws InputError if they could not all be written.
  virtual void close() = 0;
};

std::unique_ptr<TraceFormat> make_vcd_format(OutputFile& file);
std::unique_ptr<TraceFormat> make_fst_format(OutputFile& file, const std::string& name);

/// Writes a value as '0' and '1', highest bit first, and returns the end. It may write up to seven
/// characters past that.
inline char* format_binary(char* text, const void* data, int width) {
  const auto* const bytes = static_cast<const std::uint8_t*>(data);
  for (int byte = (width - 1) / 8, bits = width - 8 * byte; byte >= 0; --byte, bits = 8) {
    // The product holds bit 7 - k of the byte at the top of its byte k.
    const std::uint64_t spread = (bytes[byte] << (8 - bits) & 0xff) * 0x8040201008040201U;
    const std::uint64_t digits = (spread >> 7 & 0x0101010101010101U) | 0x3030303030303030U;
    std::memcpy(text, &digits, sizeof digits);
    text += bits;
  }
  return text;
}

}  // namespace pulsesim::logic
