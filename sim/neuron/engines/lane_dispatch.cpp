#include "sim/neuron/engines/lane_dispatch.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iterator>

#include "sim/logic/lanes/seed_jump.h"
#include "sim/neuron/engines/observed_counts.h"
#include "sim/neuron/lanes/chip_designs.h"
#include "sim/neuron/lanes/chip_lane_engine.h"
#include "sim/neuron/lanes/lane_array.h"
#include "sim/neuron/lanes/lane_engine.h"
#include "sim/support/text.h"

namespace pulsesim::neuron {
namespace {

void check_lanes_enabled() {
  const char* const value = std::getenv("PULSESIM_LANES");
  if (value != nullptr && to_lower_case(value) == "off")
    throw lanes::UnsupportedDesignError("PULSESIM_LANES is off");
}

/// Time slicing fails, after up to its whole time, if a loop remembers its start. On a board with
/// loops it is tried only if it would be this many times faster than the chip-per-lane layout.
constexpr double kMinLoopSlicingGain = 3;

std::vector<Counts> count_observed_with_chip_lanes(const Job& job, std::span<const Seeds> seeds,
                                                   Progress& progress) {
  Job all = job;
  all.observed.clear();
  std::vector<Counts> replicas = count_with_chip_lanes(all, seeds, progress);
  for (Counts& counts : replicas) counts = select_observed_counts(job, std::move(counts));
  return replicas;
}

}  // namespace

Counts count_with_lanes(const Job& job, Progress& progress) {
  return std::move(count_replicas_with_lanes(job, {&job.seeds, 1}, progress).front());
}

std::vector<Counts> count_replicas_with_lanes(const Job& job, std::span<const Seeds> seeds,
                                              Progress& progress) {
  check_lanes_enabled();
  const double chip_lane_seconds = estimate_chip_lane_seconds(job, seeds.size()) / seeds.size();
  if (std::isinf(chip_lane_seconds) ||
      estimate_seconds(job, TimeSlicing::kForbidden) <= chip_lane_seconds) {
    return count_each_seed(job, seeds, progress, count_pulses);
  }
  std::vector<Counts> replicas;
  const double min_gain = analyze_topology(job.board).looped.empty() ? 1 : kMinLoopSlicingGain;
  if (min_gain * estimate_seconds(job) < chip_lane_seconds) {
    for (Job replica = job; replicas.size() < seeds.size();) {
      replica.seeds = seeds[replicas.size()];
      std::optional<Counts> counts = try_count_pulses(replica, progress);
      if (!counts) break;
      replicas.push_back(std::move(*counts));
    }
  }
  if (replicas.size() < seeds.size()) {
    std::ranges::move(count_observed_with_chip_lanes(job, seeds.subspan(replicas.size()), progress),
                      std::back_inserter(replicas));
  }
  return replicas;
}

std::unique_ptr<ChipArray> create_array_with_lanes(const std::vector<ChipInstance>& instances,
                                                   const std::vector<std::uint32_t>& prbs_states) {
  check_lanes_enabled();
  return make_lane_array(instances, prbs_states);
}

std::optional<Seeds> advance_seeds(const Job& job, std::uint64_t clock_count) try {
  check_lanes_enabled();
  const lanes::InstructionSet set = lanes::select_instruction_set();
  Seeds seeds = job.seeds;
  seeds.chips = lanes::SeedJump(get_chip_design(job.board.chip, set), clock_count)(seeds.chips);
  const lanes::SeedJump jump(get_encoder_design(job.board.chip, job.board.encoder, set),
                             clock_count);
  for (std::uint32_t& seed : seeds.encoders) seed = jump(seed);
  return seeds;
} catch (const lanes::UnsupportedDesignError&) {
  return std::nullopt;
}

std::vector<Counts> count_each_seed(Job job, std::span<const Seeds> seeds, Progress& progress,
                                    Counts (*count)(const Job&, Progress&)) {
  std::vector<Counts> replicas;
  for (const Seeds& replica_seeds : seeds) {
    job.seeds = replica_seeds;
    replicas.push_back(count(job, progress));
  }
  return replicas;
}

}  // namespace pulsesim::neuron
