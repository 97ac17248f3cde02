// Writes a trace as VCD or FST, with a GTKWave save file beside it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/logic/trace/probe.h"
#include "sim/logic/trace/window.h"
#include "sim/support/error.h"

namespace pulsesim::logic {

/// The time that a clock takes in a trace, where no stimulus sets it.
constexpr std::uint64_t kTraceClockNs = 100;

/// The trace options. The caller of TraceFile applies `window` and `inner`.
struct TraceRequest {
  std::string path;  ///< FST if it ends in ".fst", otherwise VCD; empty for no trace
  std::optional<Window> window;
  bool inner = false;  ///< the signals inside the modules as well as their ports
  std::uint64_t limit_mib = 1024;
  std::string limit_name = "the size limit";     ///< how an error message refers to `limit_mib`
  std::function<void(std::string_view)> warn{};  ///< told where a partial trace was saved
};

class TraceTooLargeError : public InputError {
 public:
  using InputError::InputError;
};

class TraceFile {
 public:
  /// `size_hint` ends the message that rejects a trace for its size. With `expected_sample_count`,
  /// that happens within the first megabyte, and not at the limit.
  TraceFile(const TraceRequest& request, std::vector<Probe> probes, std::string size_hint,
            double expected_sample_count = 0);

  /// Without finish(), it saves the samples so far, as OutputFile::commit_partial() does. A trace
  /// that was rejected or could not be written leaves nothing.
  ~TraceFile();

  /// Records the probes at a time in nanoseconds, no earlier than the last. If no sample follows,
  /// the trace goes on for `duration`. Throws TraceTooLargeError at the limit, or at nine tenths of
  /// the disk's free space.
  void sample(std::uint64_t time, std::uint64_t duration = kTraceClockNs / 2);

  /// Completes the trace and replaces any earlier file.
  void finish();

 private:
  class Writer;
  std::unique_ptr<Writer> writer_;
};

}  // namespace pulsesim::logic
