#include "sim/neuron/lanes/chip_lane_engine.h"

#include <algorithm>
#include <limits>
#include <map>

#include "sim/neuron/lanes/chip_lane_board.h"
#include "sim/support/parallel.h"

namespace pulsesim::neuron {
namespace {

// The cost model, in entries of an operation list. It chooses an engine and never changes a count.
constexpr double kChipLaneOperationsPerSecond = 5e9;
constexpr double kGatherCostPerPin = 3;
constexpr double kSetupCostPerWord = 4e6;

/// Bounds the time between checks for Ctrl-C.
constexpr std::uint64_t kChipPeriodsBetweenReports = 2'000'000;

/// As many copies of the board as fit in one word, and at least one.
std::size_t choose_copies_per_task(const Job& job, std::size_t copy_count, std::size_t lane_count) {
  return std::clamp<std::size_t>(lane_count / job.board.instances.size(), 1, copy_count);
}

void run_board_copies(const Job& job, const BoardTopology& topology,
                      std::span<const BoardCopy> copies, lanes::InstructionSet set,
                      Progress& progress) {
  const lanes::StagedDesign& design = get_chip_design(job.board.chip, set);
  const std::uint64_t period_samples = design.counted_outputs.size();
  const std::uint64_t max_periods = std::min<std::uint64_t>(
      ((1U << lanes::kPulseCounterBits) - 1) / period_samples,
      1 + kChipPeriodsBetweenReports / (job.board.instances.size() + job.board.inputs));
  const std::uint64_t end = job.warmup + job.samples;
  ChipLaneBoard board(job, topology, copies, set);
  for (std::uint64_t sample = 0; sample < end;) {
    // The periods up to `limit` have the same mask and batch.
    std::uint64_t limit = sample < job.warmup ? job.warmup : end;
    if (sample >= job.warmup && job.batch_samples > 0)
      limit = std::min(end, (sample / job.batch_samples + 1) * job.batch_samples);
    const std::uint64_t period_count =
        std::clamp<std::uint64_t>((limit - sample) / period_samples, 1, max_periods);
    unsigned mask = 0;
    for (std::uint64_t i = 0; i < period_samples; ++i) {
      if (sample + i >= job.warmup && sample + i < end) mask |= 1U << i;
    }
    board.run_periods(period_count, mask);
    if (job.batch_samples == 1) {
      for (std::uint64_t i = 0; i < period_samples; ++i) {
        if ((mask >> i & 1) != 0) board.collect_sample(i, job.get_batch_index(sample + i));
      }
    } else if (mask != 0) {
      board.collect_counts(job.get_batch_index(std::max(sample, job.warmup)));
    }
    sample += period_count * period_samples;
    progress.advance(static_cast<double>(copies.size()) *
                     job.share_of(period_count * design.period_clocks));
  }
}

}  // namespace

double estimate_chip_lane_seconds(const Job& job, std::size_t seed_count) {
  const lanes::InstructionSet set = lanes::select_instruction_set();
  const std::size_t lane_count = get_lane_count(set);
  const std::size_t copy_count = seed_count * job.patterns.count;
  const std::size_t task_copies = choose_copies_per_task(job, copy_count, lane_count);
  const lanes::StagedDesign& timing = get_chip_design(job.board.chip, set);
  const std::uint64_t period_count = 1 + job.clocks() / timing.period_clocks;

  std::map<ChipKind, std::size_t> chip_counts;
  std::size_t pin_count = 0;
  int min_window = std::numeric_limits<int>::max();
  int max_window = 1;
  for (const ChipInstance& instance : job.board.instances) {
    chip_counts[instance.chip] += task_copies;
    pin_count += task_copies * instance.sources.size();
    min_window = std::min(min_window, instance.window);
    max_window = std::max(max_window, instance.window);
  }
  const auto get_size = [](const lanes::Program& program) {
    return static_cast<double>(program.operations.size());
  };
  const auto count_words = [&](std::size_t device_count) {
    const std::size_t word_count = (device_count + lane_count - 1) / lane_count;
    return static_cast<double>(word_count);
  };
  const auto get_slice_count = [&](std::size_t device_count) {
    const std::size_t counter_periods =
        std::max<std::size_t>(1, max_window / timing.counted_outputs.size());
    return choose_slice_layout(std::clamp<std::size_t>(device_count, 1, lane_count), lane_count,
                               counter_periods, period_count)
        .slice_count;
  };

  double period_cost = kGatherCostPerPin * pin_count;
  double setup_cost = 0;
  for (const auto& [kind, chip_count] : chip_counts) {
    const lanes::StagedDesign& design = get_chip_design(kind, set);
    if (!get_chip_lane_code(design).is_supported) return std::numeric_limits<double>::infinity();
    const ChipLaneCode& code = get_chip_lane_code(design);
    const double full_fraction =
        design.fast_path ? std::min(1.0, 1.0 * design.counted_outputs.size() / min_window) : 1;
    period_cost +=
        count_words(chip_count) *
            (get_size(design.shared.program) + get_size(design.instance.program) +
             get_size(code.pack)) /
            get_slice_count(chip_count) +
        count_words(chip_count) *
            (full_fraction * (get_size(code.full.outputs) + get_size(code.full.update)) +
             (1 - full_fraction) * (get_size(code.fast.outputs) + get_size(code.fast.update)));
    setup_cost += kSetupCostPerWord * count_words(chip_count);
  }
  const lanes::StagedDesign& encoder = get_encoder_design(job.board.chip, job.board.encoder, set);
  period_cost += count_words(task_copies * job.board.inputs) *
                 (get_size(encoder.shared.program) + get_size(encoder.pattern.program)) /
                 get_slice_count(task_copies * job.board.inputs);
  const std::size_t task_count = (copy_count + task_copies - 1) / task_copies;
  return task_count * (setup_cost + period_count * period_cost) / kChipLaneOperationsPerSecond;
}

std::vector<Counts> count_with_chip_lanes(const Job& job, std::span<const Seeds> seeds,
                                          Progress& progress) {
  const lanes::InstructionSet set = lanes::select_instruction_set();
  const BoardTopology topology = analyze_topology(job.board);
  std::vector<Counts> counts(seeds.size());
  std::vector<BoardCopy> copies;
  for (std::size_t s = 0; s < seeds.size(); ++s) {
    counts[s].resize(job.get_counter_count());
    for (std::size_t p = 0; p < job.patterns.count; ++p)
      copies.push_back({&seeds[s], p, &counts[s]});
  }
  const double seconds = estimate_chip_lane_seconds(job, seeds.size());
  const std::size_t thread_count = choose_thread_count(seconds);
  const std::size_t task_copies = choose_copies_per_task(
      job, (copies.size() + thread_count - 1) / thread_count, get_lane_count(set));
  run_workers((copies.size() + task_copies - 1) / task_copies, seconds, [&](WorkQueue& tasks) {
    while (const std::optional<std::size_t> task = tasks.try_pop()) {
      const std::size_t first = *task * task_copies;
      run_board_copies(
          job, topology,
          std::span(copies).subspan(first, std::min(task_copies, copies.size() - first)), set,
          progress);
    }
  });
  return counts;
}

}  // namespace pulsesim::neuron
