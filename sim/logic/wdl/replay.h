// Replays a stimulus in the thesis's Waveform Description Language on any Dut.
#pragma once

#include <functional>
#include <string>

#include "sim/logic/dut/dut.h"
#include "sim/logic/trace/trace_file.h"
#include "sim/logic/wdl/interpreter.h"
#include "sim/support/text_file.h"

namespace pulsesim::wdl {

struct ReplayOptions {
  InterpreterOptions interpreter;
  bool in_systemc = false;  ///< otherwise in a plain loop: the same result, several times as fast
  logic::TraceRequest trace;
  std::string scope = "part";   ///< the top of the trace
  std::string clock = "clk_i";  ///< the port whose rising edges a trace window counts
  std::string trace_size_hint;  ///< appended to the message about a trace that is too large
  std::string testbench;        ///< a Verilog testbench to write, if any
  std::function<void(const std::string&)> warn;
  /// Called after each Simulate, with the time at which it began.
  std::function<void(std::uint64_t)> observe;
};

struct ReplayResult {
  std::uint64_t step_count = 0;
  std::uint64_t time = 0;  ///< nanoseconds
  std::uint64_t expectation_count = 0;
};

/// Throws InputError if the file cannot be read or is too large.
TextFile read_stimulus(const std::string& path);

/// Throws CheckFailure at the first Expect that fails, and InputError for an error in the stimulus.
/// Both show the line.
ReplayResult replay(const TextFile& stimulus, logic::Dut& dut, const std::vector<Pin>& pins,
                    const ReplayOptions& options = {});

}  // namespace pulsesim::wdl
