// Chooses how a job's patterns and time are laid out over lanes and threads.
//
// A word holds `patterns_per_word` patterns in each of `slice_count` time slices: its lane is
// slice * patterns_per_word + pattern. Slice k starts from reset at period k * slice_periods, with
// the LFSRs jumped there, and runs warmup_periods + slice_periods. So its end meets the end of the
// next slice's warm-up, and the two states must match there. Only slice 0 counts during warm-up.
#pragma once

#include <cstdint>

#include "sim/neuron/lanes/job_analysis.h"

namespace pulsesim::neuron {

struct Plan {
  std::size_t patterns_per_word = 1;
  std::size_t slice_count = 1;
  std::uint64_t warmup_periods = 0;
  std::uint64_t slice_periods = 0;

  std::size_t words_per_task = 1;   ///< words of patterns that share each chip's instance stage
  std::size_t partition_count = 1;  ///< sets of that many words, to cover the patterns

  /// Sets of slices, to cover the time. Each after the first repeats, uncounted, the last slice of
  /// the one before, so that it can check its own start.
  std::size_t segment_count = 1;

  /// Cache blocking: the periods that one chip runs before the next. 1 on a board with loops.
  std::size_t block_periods = 1;
  bool is_specialized = false;    ///< each chip has code of its own, with its constants folded in
  bool uses_live_ranges = false;  ///< see JobAnalysis::live_ranges; only with one slice

  double seconds = 0;  ///< an estimate, for one thread

  std::size_t get_task_count() const { return partition_count * segment_count; }
  bool is_time_sliced() const { return slice_count > 1; }

  /// Whether the input levels, too, are folded into code: each is then the same in all lanes.
  bool specializes_levels() const { return is_specialized && patterns_per_word == 1; }
};

enum class TimeSlicing { kAllowed, kForbidden };

/// The plan that should end soonest on `thread_count` threads.
[[nodiscard]] Plan make_plan(const JobAnalysis& analysis, TimeSlicing slicing,
                             std::size_t thread_count);

}  // namespace pulsesim::neuron
