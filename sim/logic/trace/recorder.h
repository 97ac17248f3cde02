// Traces a testbench that counts clocks and has no simulation time.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "sim/logic/trace/trace_file.h"

namespace pulsesim::logic {

/// Records to the file that the environment variable PULSESIM_WAVES names, such as test.fst. A
/// process's later recorders write test-2.fst and so on. PULSESIM_WAVES_WINDOW=FROM:TO limits the
/// clocks. At the size limit it keeps what it has and stops.
class Recorder {
 public:
  [[nodiscard]] static bool is_requested();

  /// `clock` points to a byte that is 0 or 1. Without one, each call of sample() is a clock.
  Recorder(std::vector<Probe> probes, const void* clock);
  ~Recorder();
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  /// Call it after each evaluation. Throws Interrupted after Ctrl-C, so that the file is completed.
  void sample();

 private:
  void stop();

  Window window_;
  std::unique_ptr<TraceFile> file_;
  const std::uint8_t* clock_;
  bool level_ = false;
  std::uint64_t cycle_count_ = 0;
  std::uint64_t time_ = 0;
};

}  // namespace pulsesim::logic
