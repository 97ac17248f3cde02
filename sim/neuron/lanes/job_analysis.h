// What the lane engine derives from a job before it plans: when each chip's work is live, and which
// pulse buffers can be reused.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/neuron/board/job.h"
#include "sim/neuron/lanes/chip_designs.h"

namespace pulsesim::neuron {

/// Unrolled periods from `begin` up to, but without, `end`.
struct PeriodRange {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;

  bool is_empty() const { return begin >= end; }
};

/// A source is an input encoder or a chip, indexed as in ChipInstance::sources.
struct JobAnalysis {
  /// Throws lanes::UnsupportedDesignError if a chip was rejected, or differs in its sample points.
  JobAnalysis(const Job& analyzed_job, lanes::InstructionSet instruction_set);

  const Job& job;
  lanes::InstructionSet set;
  const lanes::StagedDesign& encoder;
  std::vector<const lanes::StagedDesign*> designs;  ///< by instance
  BoardTopology topology;

  std::size_t lane_count;
  std::size_t point_count;  ///< the sample points in a period
  std::uint64_t samples_per_period;
  std::uint64_t period_count;  ///< from reset to the last counted sample

  /// By source: the periods in which it must run for the observed counts to be exact. That holds if
  /// each chip's guard follows get_guard_interval().
  std::vector<PeriodRange> live_ranges;

  /// By source: the buffer for its pulses, which is reused after its last reader in topology.order.
  std::vector<std::size_t> pulse_buffers;
  std::size_t pulse_buffer_count = 0;

  /// The guard is predicted to be 1 in each period, after the first, whose index is a multiple of
  /// this: the period after a window closes.
  [[nodiscard]] std::uint64_t get_guard_interval(std::size_t instance) const {
    return std::max<std::uint64_t>(1, job.board.instances[instance].window / samples_per_period);
  }

  /// Whether the job asks for each pulse separately.
  [[nodiscard]] bool records_pulses() const { return job.batch_samples == 1; }

 private:
  std::uint64_t find_horizon(const lanes::GuardAutomaton& automaton, std::size_t instance,
                             std::uint64_t period) const;
  void compute_live_ranges();
  void assign_pulse_buffers();
};

}  // namespace pulsesim::neuron
