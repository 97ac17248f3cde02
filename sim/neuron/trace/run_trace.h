// The trace of a run. It comes from a separate clock-by-clock pass over the Verilated RTL, so any
// engine can do the counting.
#pragma once

#include <optional>
#include <string>

#include "sim/logic/trace/trace_file.h"
#include "sim/neuron/board/clocked_board.h"
#include "sim/neuron/run/simulate.h"
#include "sim/neuron/trace/board_view.h"

namespace pulsesim::neuron {

/// An upper bound on the clocks of one pattern, or of one neuron of a multiplexed run.
[[nodiscard]] std::uint64_t get_max_clock_count(const Network& network,
                                                const RunSettings& settings);

/// Patterns follow one another in the trace, and so do the neurons of a multiplexed run. The window
/// applies to each.
class RunTrace {
 public:
  /// Traces the patterns from index `first_pattern` to before `end_pattern`. `size_hint` ends the
  /// message for a trace that exceeds the request's size limit.
  RunTrace(const logic::TraceRequest& request, std::size_t first_pattern, std::size_t end_pattern,
           const Network& network, const RunSettings& settings, const std::string& size_hint);

  /// A JobObserver.
  void add_job(const Job& job, const std::vector<std::size_t>& neurons);
  void finish() { file_->finish(); }

 private:
  void trace_job(const Job& job);
  void write_clock(const Job& job, const ClockedBoard& board, std::int64_t clock);

  std::optional<logic::Window> window_;
  std::size_t first_pattern_;
  std::size_t end_pattern_;
  BoardView view_;
  std::unique_ptr<DutFactory> duts_;  // only for inner signals
  std::uint64_t time_;
  int clock_bits_ = 0;
  std::optional<logic::TraceFile> file_;
};

}  // namespace pulsesim::neuron
