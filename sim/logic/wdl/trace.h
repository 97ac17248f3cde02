// The trace of a replay.
#pragma once

#include "sim/logic/trace/trace_file.h"
#include "sim/logic/wdl/session.h"

namespace pulsesim::wdl {

/// Shows each declared pin under `scope`, by the stimulus's name for it. A window counts the rising
/// edges of the DUT's clock or, if it has none, the steps.
class Trace {
 public:
  Trace(const logic::TraceRequest& request, const std::string& scope, const Program& program,
        Session& session, const std::string& clock, const std::string& size_hint);

  /// After each step.
  void sample();

  /// Throws InputError if the stimulus ended before the window began.
  void finish();

 private:
  struct SliceProbe {
    const PinValue* whole;
    BitSlice slice;
    PinValue bits{};
  };

  std::vector<logic::Probe> make_probes(const logic::TraceRequest& request,
                                        const std::string& scope, const Program& program,
                                        Session& session);

  const Interpreter& interpreter_;
  const logic::Signal* clock_;
  logic::Window window_;
  std::deque<SliceProbe> slice_probes_;
  logic::TraceFile file_;
  bool clock_level_ = false;
  std::uint64_t clock_count_ = 0;
  bool window_reached_ = false;
};

}  // namespace pulsesim::wdl
