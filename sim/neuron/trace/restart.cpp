#include "sim/neuron/trace/restart.h"

#include <algorithm>

#include "sim/neuron/engines/engine.h"
#include "sim/neuron/engines/lane_dispatch.h"

namespace pulsesim::neuron {

Restart plan_restart(const Job& job, std::uint64_t exact_clock) {
  const BoardTopology topology = analyze_topology(job.board);
  const bool has_loops = !topology.looped.empty();
  std::uint64_t settling_samples = has_loops ? 0 : topology.settling_samples;
  for (const ChipInstance& instance : job.board.instances) {
    settling_samples = std::max(settling_samples, compute_first_valid_sample(instance, 0));
  }
  // One more sample and period flush the registers behind the outputs too.
  const std::uint64_t sample_clocks = get_descriptor(job.board.chip).sample_clocks;
  const std::uint64_t lead_clocks = (settling_samples + 1) * sample_clocks + topology.cycle_clocks;
  if (exact_clock >= lead_clocks + topology.cycle_clocks) {
    const std::uint64_t clock =
        (exact_clock - lead_clocks) / topology.cycle_clocks * topology.cycle_clocks;
    if (const std::optional<Seeds> seeds = advance_seeds(job, clock)) {
      return {clock, *seeds, has_loops ? lead_clocks / sample_clocks : 0};
    }
  }
  return {0, job.seeds};
}

Counts record_forced_pulses(const Job& job, std::size_t pattern, const Restart& restart) {
  if (restart.forced_samples == 0) return {};
  const Job recording{.board = job.board,
                      .patterns = slice_patterns(job.patterns, pattern, 1),
                      .seeds = job.seeds,
                      .warmup = restart.clock / get_descriptor(job.board.chip).sample_clocks,
                      .samples = restart.forced_samples,
                      .batch_samples = 1};
  Progress progress("trace", static_cast<double>(job.board.instances.size()));
  return Engine(kDefaultEngine).count_pulses(recording, progress);
}

}  // namespace pulsesim::neuron
